CREATE TABLE "devices" (
	"id" text PRIMARY KEY NOT NULL,
	"person" text NOT NULL,
	"key" text NOT NULL,
	"label" text NOT NULL,
	"time" text NOT NULL,
	"endpoint" text NOT NULL,
	"p256dh" text NOT NULL,
	"auth" text NOT NULL,
	"failure" text
);
