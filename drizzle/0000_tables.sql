CREATE TABLE "blobs" (
	"seq" bigint NOT NULL,
	"name" text NOT NULL,
	"body" text NOT NULL,
	CONSTRAINT "blobs_seq_name_pk" PRIMARY KEY("seq","name")
);
--> statement-breakpoint
CREATE TABLE "cases" (
	"id" text PRIMARY KEY NOT NULL,
	"seq" bigint NOT NULL,
	"run" text NOT NULL,
	"role" text NOT NULL,
	"tool" text NOT NULL,
	"status" text NOT NULL,
	"due" text,
	"kind" text,
	"marks" text[],
	"words" text NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "checkpoints" (
	"size" bigint PRIMARY KEY NOT NULL,
	"root" text NOT NULL,
	"time" text NOT NULL,
	"note" text NOT NULL
);
--> statement-breakpoint
-- Drizzle cannot declare this: the table is only a hint to other nodes.
CREATE UNLOGGED TABLE "commits" (
	"start" bigint PRIMARY KEY NOT NULL,
	"size" bigint NOT NULL,
	"changes" text NOT NULL
);
--> statement-breakpoint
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
CREATE TABLE "entries" (
	"seq" bigint PRIMARY KEY NOT NULL,
	"run" text,
	"case_id" text,
	"nodes" text NOT NULL,
	"body" text NOT NULL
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
CREATE TABLE "records" (
	"scope" text NOT NULL,
	"id" text NOT NULL,
	"key" text,
	"value" text NOT NULL,
	CONSTRAINT "records_scope_id_pk" PRIMARY KEY("scope","id")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"token_hash" text PRIMARY KEY NOT NULL,
	"key" text NOT NULL,
	"statement" text NOT NULL,
	"expires_at" text NOT NULL,
	CONSTRAINT "sessions_statement_unique" UNIQUE("statement")
);
--> statement-breakpoint
CREATE INDEX "cases_by_seq" ON "cases" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "cases_by_run" ON "cases" USING btree ("run","seq");--> statement-breakpoint
CREATE INDEX "cases_by_tool" ON "cases" USING btree ("tool","seq");--> statement-breakpoint
CREATE INDEX "cases_by_status" ON "cases" USING btree ("status","seq") WHERE "cases"."status" <> 'allowed';--> statement-breakpoint
CREATE INDEX "cases_marked" ON "cases" USING btree ("seq") WHERE "cases"."marks" is not null;--> statement-breakpoint
CREATE INDEX "cases_by_mark" ON "cases" USING gin ("marks") WITH (fastupdate=off) WHERE "cases"."marks" is not null;--> statement-breakpoint
CREATE INDEX "cases_by_due" ON "cases" USING btree ("due") WHERE "cases"."due" is not null;--> statement-breakpoint
CREATE INDEX "entries_by_run" ON "entries" USING btree ("run","seq");--> statement-breakpoint
CREATE INDEX "entries_by_case" ON "entries" USING btree ("case_id");--> statement-breakpoint
CREATE INDEX "entries_by_type" ON "entries" USING btree (split_part(split_part("body", '"type":"', 2), '"', 1),"seq");--> statement-breakpoint
CREATE INDEX "entries_by_hash" ON "entries" USING btree (left("nodes", 8),"seq");--> statement-breakpoint
CREATE INDEX "outbox_by_due" ON "outbox" USING btree ("destination","due","id");