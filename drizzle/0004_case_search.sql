DROP INDEX "cases_by_status";--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "kind" text;--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "marks" text[];--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "words" text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX "cases_marked" ON "cases" USING btree ("seq") WHERE "cases"."marks" is not null;--> statement-breakpoint
CREATE INDEX "cases_by_status" ON "cases" USING btree ("status","seq") WHERE "cases"."status" <> 'allowed';