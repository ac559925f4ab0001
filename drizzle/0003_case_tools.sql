ALTER TABLE "cases" ADD COLUMN "tool" text NOT NULL;--> statement-breakpoint
CREATE INDEX "cases_by_tool" ON "cases" USING btree ("tool","seq");