CREATE TABLE "destinations" (
	"id" text PRIMARY KEY NOT NULL,
	"cursor" bigint NOT NULL,
	"unset" boolean DEFAULT false NOT NULL,
	"gone" boolean DEFAULT false NOT NULL,
	"lease" text,
	"free_at" text NOT NULL,
	"succeeded_at" text,
	"failed_at" text,
	"failure" text
);
--> statement-breakpoint
CREATE TABLE "outbox" (
	"destination" text NOT NULL,
	"id" text NOT NULL,
	"time" text NOT NULL,
	"body" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due" text NOT NULL,
	CONSTRAINT "outbox_destination_id_pk" PRIMARY KEY("destination","id")
);
--> statement-breakpoint
CREATE INDEX "outbox_by_due" ON "outbox" USING btree ("destination","due","id");