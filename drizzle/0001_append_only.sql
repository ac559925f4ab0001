CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The table % is append-only.', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
END
$$;
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON blobs
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON checkpoints
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
-- Entries are canonical JSON, so a blob's address has one spelling. An erasure belongs to no run.
CREATE FUNCTION is_erased(blob_seq bigint, blob_name text, blob_hash text) RETURNS boolean LANGUAGE sql AS $$
  SELECT coalesce((
    SELECT true FROM entries
    WHERE run IS NULL AND seq > blob_seq AND body LIKE '%"type":"blobs.erased"%'
      AND strpos(body, format('{"hash":"%s","name":"%s","seq":%s}', blob_hash, blob_name, blob_seq)) > 0
    ORDER BY run DESC, seq DESC LIMIT 1
  ), false)
$$;
--> statement-breakpoint
CREATE FUNCTION refuse_unless_erased() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF is_erased(OLD.seq, OLD.name, encode(sha256(convert_to(OLD.body, 'UTF8')), 'hex')) THEN
    RETURN NULL;
  END IF;
  RAISE EXCEPTION 'The table % is append-only.', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
END
$$;
--> statement-breakpoint
-- After the statement, so that it sees the erasure that the same statement appends.
CREATE TRIGGER erased_only AFTER DELETE ON blobs
  FOR EACH ROW EXECUTE FUNCTION refuse_unless_erased();
