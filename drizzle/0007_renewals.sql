CREATE TABLE "renewals" (
	"person" text PRIMARY KEY NOT NULL,
	"token" text,
	"motion" text NOT NULL,
	"vouched_at" text NOT NULL,
	"due" text NOT NULL
);
