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
	"status" text NOT NULL,
	"due" text,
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
CREATE TABLE "entries" (
	"seq" bigint PRIMARY KEY NOT NULL,
	"run" text,
	"case_id" text,
	"nodes" text NOT NULL,
	"body" text NOT NULL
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
CREATE INDEX "cases_by_status" ON "cases" USING btree ("status","seq");--> statement-breakpoint
CREATE INDEX "cases_by_due" ON "cases" USING btree ("due") WHERE "cases"."due" is not null;--> statement-breakpoint
CREATE INDEX "entries_by_run" ON "entries" USING btree ("run","seq");--> statement-breakpoint
CREATE INDEX "entries_by_case" ON "entries" USING btree ("case_id");