-- The latest erasure that holds this text. One by the retention policy is in the blob's own run, and any other in none.
CREATE FUNCTION erasure_saying(blob_seq bigint, address text) RETURNS text LANGUAGE sql AS $$
  SELECT coalesce((
    SELECT body FROM entries
    WHERE run = (SELECT run FROM entries WHERE seq = blob_seq) AND seq > blob_seq
      AND body LIKE '%"type":"blobs.erased"%' AND strpos(body, address) > 0
    ORDER BY run DESC, seq DESC LIMIT 1
  ), (
    SELECT body FROM entries
    WHERE run IS NULL AND seq > blob_seq AND body LIKE '%"type":"blobs.erased"%' AND strpos(body, address) > 0
    ORDER BY run DESC, seq DESC LIMIT 1
  ))
$$;
--> statement-breakpoint
CREATE OR REPLACE FUNCTION is_erased(blob_seq bigint, blob_name text, blob_hash text) RETURNS boolean LANGUAGE sql AS $$
  SELECT erasure_saying(blob_seq, format('{"hash":"%s","name":"%s","seq":%s}', blob_hash, blob_name, blob_seq)) IS NOT NULL
$$;
