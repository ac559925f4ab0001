-- Stored JSON is matched as text here. A quote inside a JSON string is escaped, so no value can pass for a key.

-- A key from before owners is shared, and whoever made it answers for it.
UPDATE records AS agent
  SET value = '{"shared":true,"motion":' || made.id || ',"owner":"' || substring(made.value from '"by":"([^"]+)"') || '",' || substr(agent.value, 2)
  FROM records AS made
  WHERE agent.scope = '"agent"' AND made.scope = '"motion"'
    AND made.value LIKE '%"type":"create-agent-key"%' AND made.value LIKE '%"carried":true%'
    AND substring(made.value from '"hash":"([0-9a-f]+)"') = substring(agent.value from '"hash":"([0-9a-f]+)"');
--> statement-breakpoint
UPDATE records AS agent
  SET value = '{"shared":true,"motion":null,"owner":"' || substring(lent.body from '"by":"([^"]+)"') || '",' || substr(agent.value, 2)
  FROM entries AS lent
  WHERE agent.scope = '"agent"'
    AND split_part(split_part(lent.body, '"type":"', 2), '"', 1) = 'agent.lent'
    AND substring(lent.body from '"agent":("[^"]+")') = agent.id;
--> statement-breakpoint
CREATE TABLE "sealed" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL,
	"expires_at" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "agent" text;--> statement-breakpoint
UPDATE "cases" SET "agent" = substring("value" from '"agent":"([^"]+)"');--> statement-breakpoint
ALTER TABLE "cases" ALTER COLUMN "agent" SET NOT NULL;--> statement-breakpoint
CREATE INDEX "cases_by_agent" ON "cases" USING btree ("agent","seq");
--> statement-breakpoint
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
--> statement-breakpoint
CREATE TABLE "renewals" (
	"person" text PRIMARY KEY NOT NULL,
	"token" text,
	"motion" text NOT NULL,
	"vouched_at" text NOT NULL,
	"due" text NOT NULL
);
--> statement-breakpoint
-- People who share a name are shown with the start of their id.
WITH named AS (
  SELECT id, count(*) OVER (PARTITION BY substring(value from '"name":"((?:[^"\\]|\\.)*)"')) AS alike
  FROM records WHERE scope = '"person"'
)
UPDATE records SET value = '{"namesake":true,' || substr(value, 2)
  WHERE scope = '"person"' AND id IN (SELECT id FROM named WHERE alike > 1);
--> statement-breakpoint
CREATE TABLE "devices" (
	"id" text PRIMARY KEY NOT NULL,
	"person" text NOT NULL,
	"key" text NOT NULL,
	"label" text NOT NULL,
	"time" text NOT NULL,
	"endpoint" text NOT NULL,
	"p256dh" text NOT NULL,
	"auth" text NOT NULL,
	"failure" text
);
--> statement-breakpoint
DROP INDEX "cases_by_seq";--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "waited" bigint;--> statement-breakpoint
CREATE INDEX "cases_by_seq" ON "cases" USING btree ("seq","agent","run");--> statement-breakpoint
-- What follows is what the fold and the store make of a case that version 0.1.0 decided.
UPDATE cases SET value = '{"answer":{"as":"' || answered.verb || '","time":"' || answered.time || '"},' || substr(cases.value, 2)
  FROM (
    SELECT case_id, substring(body from '"time":"([^"]+)"') AS time,
      CASE WHEN body LIKE '%"act":"reject"%' THEN 'rejected' ELSE 'approved' END AS verb
    FROM entries
    WHERE split_part(split_part(body, '"type":"', 2), '"', 1) IN ('case.signed', 'case.cleared')
      AND body NOT LIKE '%"act":"approve"%'
      AND NOT EXISTS (
        SELECT FROM regexp_matches(body, '"waivers":\[([^]]+)\]') AS listed(ids)
        WHERE NOT EXISTS (
          SELECT FROM unnest(string_to_array(listed.ids[1], ',')) AS used(id)
          WHERE strpos((
            SELECT value FROM records WHERE scope = '"motion"' AND id = (
              SELECT substring(value from '"motion":("[0-9a-f]+")') FROM records WHERE scope = '"waiver"' AND id = used.id
            )
          ), '"case":"' || entries.case_id || '"') > 0
        )
      )
  ) AS answered
  WHERE cases.id = answered.case_id;
--> statement-breakpoint
UPDATE cases SET value = '{"foundToDo":' || to_json(found.kinds)::text || ',' || substr(cases.value, 2)
  FROM (
    SELECT cases.id, array_remove(ARRAY[
      CASE WHEN body LIKE '%"found":"destroys"%' OR body ~ '"existed":(true|null),("(folder|lists)":(true|false),)*"op":"delete","own":false' THEN 'destroy' END,
      CASE WHEN body LIKE '%"found":"outward"%' THEN 'send' END
    ], NULL) AS kinds
    FROM cases JOIN blobs ON blobs.seq = cases.seq AND blobs.name = 'decision'
    WHERE cases.marks && ARRAY['destructive', 'rule:S-7'] AND body NOT LIKE '%"effects":[{%'
  ) AS found
  WHERE cases.id = found.id AND cardinality(found.kinds) > 0;
--> statement-breakpoint
UPDATE cases SET marks = coalesce(cases.marks, '{}') || counted.marks, waited = counted.waited
  FROM (
    SELECT id,
      array_remove(ARRAY[
        CASE WHEN asked THEN 'figure:questions' END,
        CASE WHEN asked AND answer IS NOT NULL THEN 'figure:answered' END,
        CASE WHEN asked THEN 'figure:' || answer[1] END,
        CASE WHEN ran AND (kind = 'destroy' OR value LIKE '%"foundToDo":["destroy"%') THEN 'figure:destroyed' END,
        CASE WHEN ran AND (kind = 'send' OR value ~ '"foundToDo":\[("destroy",)?"send"') THEN 'figure:sent' END,
        CASE WHEN observed AND value LIKE '%"deserved":"held"%' THEN 'figure:would-hold' END,
        CASE WHEN observed AND value ~ '"deserved":"(denied|halted)"' THEN 'figure:would-refuse' END,
        CASE WHEN demo THEN 'figure:demo' END,
        CASE WHEN conditional OR value LIKE '%"holding":{%' THEN 'held:' || tool END
      ], NULL) AS marks,
      CASE WHEN asked THEN round(1000 * extract(epoch from answer[2]::timestamptz - (
        SELECT substring(body from '"time":"([^"]+)"') FROM entries WHERE entries.seq = read.seq
      )::timestamptz)) END AS waited
    FROM (
      SELECT id, seq, kind, tool, value, demo, conditional, answer,
        NOT demo AND value LIKE '%"enforced":false%' AS observed,
        NOT demo AND value ~ '"state":"(redeemed|completed|unknown)"' AS ran,
        NOT demo AND conditional AND (answer IS NOT NULL
          OR value LIKE '%"waivers":[]%' AND (value LIKE '%"court":null%' OR value LIKE '%"hearing":{%')) AS asked
      FROM cases, LATERAL (
        SELECT value LIKE '%"demo":true%' AS demo,
          value LIKE '%"verdict":"CONDITIONAL_PASS"%' AND value LIKE '%"enforced":true%' AS conditional,
          regexp_match(value, '"answer":\{"as":"(\w+)","time":"([^"]+)"') AS answer
      ) AS fields
      WHERE marks IS NOT NULL OR kind = 'send' OR value LIKE '%"demo":true%'
    ) AS read
  ) AS counted
  WHERE cases.id = counted.id AND cardinality(counted.marks) > 0;
--> statement-breakpoint
-- What the store makes of a stored case that was revoked, or closed before its time: see lib/schema/case-state.ts.
UPDATE cases SET marks = coalesce(marks, '{}') || ended.mark
  FROM (
    SELECT id, CASE
      WHEN status = 'allowed' OR cleared AND (status = 'rejected' OR early) THEN 'state:revoked'
      WHEN early THEN 'state:closed'
    END AS mark
    FROM cases, LATERAL (
      SELECT value LIKE '%"answer":{"as":"approved"%' OR value NOT LIKE '%"waivers":[]%' AS cleared,
        status = 'expired' AND NOT (value LIKE '%"by":null%' AND value LIKE ANY (ARRAY[
          '%"reason":"Nobody decided in time."%',
          '%"reason":"The court completed no hearing in time, so nobody could approve it."%',
          '%"reason":"It was approved, but the agent did not collect it in time."%',
          '%"reason":"(erased)"%'
        ])) AS early
    ) AS fields
    WHERE status IN ('rejected', 'expired') OR status = 'allowed' AND value LIKE '%"state":"revoked"%'
  ) AS ended
  WHERE cases.id = ended.id AND ended.mark IS NOT NULL;
