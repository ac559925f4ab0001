-- What the store makes of a stored case that was revoked, or closed before its time: see lib/schema/case-state.ts.
-- A quote inside a JSON string is escaped, so no value can pass for these keys.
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
