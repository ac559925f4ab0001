ALTER TABLE "cases" ADD COLUMN "agent" text;--> statement-breakpoint
-- A quote inside a JSON string is escaped, so no value can pass for this key.
UPDATE "cases" SET "agent" = substring("value" from '"agent":"([^"]+)"');--> statement-breakpoint
ALTER TABLE "cases" ALTER COLUMN "agent" SET NOT NULL;--> statement-breakpoint
CREATE INDEX "cases_by_agent" ON "cases" USING btree ("agent","seq");
