-- A key from before owners is shared, and whoever made it answers for it.
-- A quote inside a JSON string is escaped, so no value can pass for these keys.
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
