DROP INDEX "cases_by_seq";--> statement-breakpoint
DROP INDEX "entries_by_case";--> statement-breakpoint
DROP INDEX "entries_by_type";--> statement-breakpoint
DROP INDEX "entries_by_hash";--> statement-breakpoint
-- A stored blob keeps its text, which is read as it is.
ALTER TABLE "blobs" ALTER COLUMN "body" SET DATA TYPE bytea USING convert_to("body", 'UTF8');--> statement-breakpoint
ALTER TABLE "entries" ALTER COLUMN "nodes" SET DATA TYPE bytea USING decode("nodes", 'hex');--> statement-breakpoint
ALTER TABLE "entries" ADD COLUMN "hashes" bytea;--> statement-breakpoint
CREATE FUNCTION entry_text(body text, run text, case_id text, hashes bytea) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN hashes IS NULL THEN body ELSE format(body, run, case_id,
    encode(substring(hashes, 1, 32), 'hex'), encode(substring(hashes, 33, 32), 'hex'),
    encode(substring(hashes, 65, 32), 'hex'), encode(substring(hashes, 97, 32), 'hex'),
    encode(substring(hashes, 129, 32), 'hex'), encode(substring(hashes, 161, 32), 'hex')
  ) END
$$;
--> statement-breakpoint
CREATE INDEX "entries_by_case" ON "entries" USING btree ("case_id") WHERE "entries"."case_id" is not null;--> statement-breakpoint
CREATE INDEX "cases_by_seq" ON "cases" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "entries_by_type" ON "entries" USING btree (split_part(split_part("body", '"type":"', 2), '"', 1),"seq") WHERE split_part(split_part("entries"."body", '"type":"', 2), '"', 1) <> 'case.decided';--> statement-breakpoint
CREATE INDEX "entries_by_hash" ON "entries" USING btree (substring("nodes", 1, 4),"seq");--> statement-breakpoint
-- The database cannot hash a compressed blob, so it takes the hash from the blob's entry.
CREATE OR REPLACE FUNCTION refuse_unless_erased() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF is_erased(OLD.seq, OLD.name, (
    SELECT substring(entry_text(body, run, case_id, hashes) from '"blobs":\{[^}]*"' || OLD.name || '":"([0-9a-f]{64})"')
    FROM entries WHERE seq = OLD.seq
  )) THEN
    RETURN NULL;
  END IF;
  RAISE EXCEPTION 'The table % is append-only.', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
END
$$;
