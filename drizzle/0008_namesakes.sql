-- People who share a name are shown with the start of their id.
-- A quote inside a JSON string is escaped, so no value can pass for this key.
WITH named AS (
  SELECT id, count(*) OVER (PARTITION BY substring(value from '"name":"((?:[^"\\]|\\.)*)"')) AS alike
  FROM records WHERE scope = '"person"'
)
UPDATE records SET value = '{"namesake":true,' || substr(value, 2)
  WHERE scope = '"person"' AND id IN (SELECT id FROM named WHERE alike > 1);
