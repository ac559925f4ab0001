DROP INDEX "cases_by_seq";--> statement-breakpoint
ALTER TABLE "cases" ADD COLUMN "waited" bigint;--> statement-breakpoint
CREATE INDEX "cases_by_seq" ON "cases" USING btree ("seq","agent","run");--> statement-breakpoint
-- What follows is what the fold and the store make of a case that version 0.1.0 decided.
-- A quote inside a JSON string is escaped, so no value can pass for these keys.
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
