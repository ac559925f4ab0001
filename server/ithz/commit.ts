import type { Appended, Tip } from "@/lib/ledger/transaction";
import { cases, type CaseRecord } from "@/lib/state/records";
import type { Overlay } from "@/lib/state/state";
import { sqlState, TURN_LOCK, type Database } from "../database/database";
import { caseRowOf } from "./case-row";
import { removalsFor } from "./erasures";
import type { Change } from "./news";
import { rowOf } from "./record-rows";

export type Group = { base: Tip; appended: Appended[]; nodes: string[]; changes: Overlay };

const UNIQUE_VIOLATION = "23505";

// A plan is kept for good, and may be made while a table is small. So no part joins a table, which could mean a scan.
const PROJECTIONS = `
  with_cases as (
    insert into cases (id, seq, run, role, tool, status, due, kind, marks, words, value)
    select * from json_to_recordset($1::text::json)
      as r(id text, seq bigint, run text, role text, tool text, status text, due text,
        kind text, marks text[], words text, value text)
    where (select stored from outcome)
    on conflict (id) do update set status = excluded.status, due = excluded.due,
      marks = excluded.marks, words = excluded.words, value = excluded.value
  ), with_records as (
    insert into records select * from json_to_recordset($2::text::json) as r(scope text, id text, key text, value text)
    where (select stored from outcome)
    on conflict (scope, id) do update set value = excluded.value
  ), without_records as (
    delete from records where (select stored from outcome) and ctid = any(array(
      select (select ctid from records where scope = r.scope and id = r.id)
      from json_to_recordset($3::text::json) as r(scope text, id text)
    ))
  )`;

// Every other part waits on the first, so rival nodes meet at the entries' key and cannot deadlock further on.
const COMMIT = `
  with added as (
    insert into entries
    select * from json_to_recordset($4::text::json) as r(seq bigint, run text, case_id text, nodes text, body text)
    where ($6::bigint = 0 or (select left(nodes, 64) from entries where seq = $6::bigint - 1) = $7::text)
      and (select $8::text = 'my turn' or pg_try_advisory_xact_lock_shared(${TURN_LOCK}))
    returning 1
  ), outcome as (
    select count(*) > 0 as stored, count(*) as added from added
  ), with_blobs as (
    insert into blobs select * from json_to_recordset($5::text::json) as r(seq bigint, name text, body text)
    where (select stored from outcome)
  ), with_news as (
    insert into commits select $6::bigint, $6::bigint + added, $9::text from outcome where stored and $9::text is not null
    on conflict (start) do update set size = excluded.size, changes = excluded.changes
  ), ${PROJECTIONS}`;

const PLAIN_COMMIT = `${COMMIT} select stored from outcome`;

// Apart, since the trigger on `blobs` fires for any statement that could delete.
const ERASING_COMMIT = `${COMMIT}, without_blobs as (
    delete from blobs where (select stored from outcome) and ctid = any(array(
      select (select ctid from blobs where seq = r.seq and name = r.name)
      from json_to_recordset($10::text::json) as r(seq bigint, name text)
    ))
  ), without_news as (
    delete from commits where (select stored from outcome)
  ), without_letters as (
    delete from outbox using json_array_elements_text($11::text::json) as r(id)
    where strpos(outbox.body, '"id":"' || r.id || '"') > 0 and (select stored from outcome)
  ) select stored from outcome`;

/**
 * Stores entries, blobs and projections in one statement, so all of it commits or none does. The ledger's size is the
 * version of everything. False means that it has moved, or that another node has the turn, and nothing was stored.
 */
export async function commit(database: Database, group: Group, hasTurn = true): Promise<boolean> {
  const { base, appended, nodes, changes } = group;
  const entryRows = appended.map(({ entry, text }, index) => {
    return { seq: entry.seq, run: entry.run, case_id: entry.case, nodes: nodes[index], body: text };
  });
  const blobRows = appended.flatMap(({ entry, blobs }) =>
    Object.entries(blobs).map(([name, body]) => ({ seq: entry.seq, name, body })),
  );
  const removals = removalsFor(appended);
  const parameters = [
    ...projectionRows(changes),
    JSON.stringify(entryRows),
    JSON.stringify(blobRows),
    String(base.size),
    base.hash,
    hasTurn ? "my turn" : "",
    database.kind === "postgres" ? newsOf(group) : null,
    ...(removals ? [JSON.stringify(removals.blobs), JSON.stringify(removals.holders)] : []),
  ];
  try {
    const [row] = await database.prepared<{ stored: boolean }>(removals ? ERASING_COMMIT : PLAIN_COMMIT, parameters);
    return row?.stored === true;
  } catch (error) {
    if (sqlState(error) === UNIQUE_VIOLATION) return false;
    throw error;
  }
}

/** For a rebuild, which appends nothing. */
export async function writeProjections(database: Database, changes: Overlay): Promise<void> {
  await database.prepared(`with outcome as (select true as stored), ${PROJECTIONS} select 1`, projectionRows(changes));
}

function projectionRows(changes: Overlay): string[] {
  const caseRows = [];
  const keptRows = [];
  const removedRows = [];
  for (const [scope, key, value] of changes.writes()) {
    if (scope === cases.scope) caseRows.push(caseRowOf(value as CaseRecord));
    else if (value === undefined) removedRows.push(rowOf([scope, key]));
    else keptRows.push({ value: JSON.stringify(value), ...rowOf([scope, key]) });
  }
  return [caseRows, keptRows, removedRows].map((rows) => JSON.stringify(rows));
}

/** None where other nodes must forget everything: after a rebuild, and after an erasure, whose keys may hold its text. */
function newsOf({ appended, changes }: Group): string | null {
  if (appended.some(({ entry }) => entry.type === "projections.rebuilt" || entry.type === "blobs.erased")) return null;
  return JSON.stringify(
    Array.from(changes.writes(), ([scope, key, value]): Change => [scope, key, value !== undefined]),
  );
}
