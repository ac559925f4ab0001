import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import type { Overlay } from "@/lib/base/state";
import { TURN_LOCK, type Database } from "../database/database";
import { sqlState } from "../database-errors";
import { caseColumnsOf } from "./case-row";
import { valueOfCase } from "./case-value";
import { compressed } from "./compression";
import type { Draft } from "./draft";
import { columnsOf } from "./entry-row";
import { removalsFor } from "./erasures";
import type { Change } from "./news";
import { isReadText } from "./read-texts";
import { rowOf } from "./record-rows";
import { RowBatch } from "./row-batch";
import { LEAF } from "./tree";

const UNIQUE_VIOLATION = "23505";

const CASE_COLUMNS =
  "id text, seq bigint, run text, role text, tool text, status text, due text, kind text, marks text[], words text, agent text, waited bigint";

// PostgreSQL keeps the plan, and may make it while a table is small. A join could then stay a scan, so there is none.
// The delete may scan too, so it is skipped when it has no rows.
const PROJECTIONS = `
  with_cases as (
    insert into cases (id, seq, run, role, tool, status, due, kind, marks, words, agent, waited, value)
    select * from ${RowBatch.from(1, CASE_COLUMNS)}
    where (select stored from outcome)
    on conflict (id) do update set status = excluded.status, due = excluded.due,
      marks = excluded.marks, words = excluded.words, waited = excluded.waited, value = excluded.value
  ), with_records as (
    insert into records select * from ${RowBatch.from(3, "scope text, id text, key text")}
    where (select stored from outcome)
    on conflict (scope, id) do update set value = excluded.value
  ), without_records as (
    delete from records where $5::text <> '[]' and (select stored from outcome) and ctid = any(array(
      select (select ctid from records where scope = r.scope and id = r.id)
      from json_to_recordset($5::text::json) as r(scope text, id text)
    ))
  )`;

// Every other part waits on the first, so rival nodes meet at the entries' key and cannot deadlock further on.
const COMMIT = `
  with added as (
    insert into entries select seq, run, case_id, decode(nodes, 'hex'), line, decode(hashes, 'hex')
    from ${RowBatch.from(6, "seq bigint, run text, case_id text, nodes text, hashes text")}
    where ($10::bigint = 0 or (select ${LEAF} from entries where seq = $10::bigint - 1) = $11::text)
      and (select $12::text = 'my turn' or pg_try_advisory_xact_lock_shared(${TURN_LOCK}))
    returning 1
  ), outcome as (
    select count(*) > 0 as stored, count(*) as added from added
  ), with_blobs as (
    insert into blobs select seq, name, decode(line, 'base64') from ${RowBatch.from(8, "seq bigint, name text")}
    where (select stored from outcome)
  ), with_news as (
    insert into commits select $10::bigint, $10::bigint + added, $13::text from outcome where stored and $13::text is not null
    on conflict (start) do update set size = excluded.size, changed = excluded.changed
  ), ${PROJECTIONS}`;

const PLAIN_COMMIT = `${COMMIT} select stored from outcome`;

// A statement of its own, since the trigger on `blobs` fires for any statement that could delete.
const ERASING_COMMIT = `${COMMIT}, without_blobs as (
    delete from blobs where (select stored from outcome) and ctid = any(array(
      select (select ctid from blobs where seq = r.seq and name = r.name)
      from json_to_recordset($14::text::json) as r(seq bigint, name text)
    ))
  ), without_news as (
    delete from commits where (select stored from outcome)
  ), without_deliveries as (
    delete from outbox using json_array_elements_text($15::text::json) as r(id)
    where strpos(outbox.body, '"id":"' || r.id || '"') > 0 and (select stored from outcome)
  ) select stored from outcome`;

/**
 * Stores entries, blobs and projections in one statement, so all of it commits or none does. The ledger's size is the
 * version of everything. False means that it has moved, or that another node has the turn, and nothing was stored.
 */
export async function commit(database: Database, draft: Draft, hasTurn = true): Promise<boolean> {
  const { base, appended, nodes, changes } = draft;
  const entryRows = new RowBatch();
  const blobRows = new RowBatch();
  appended.forEach(({ entry, text, blobs, ready }, index) => {
    const { run, case_id, hashes, body } = columnsOf(entry, text);
    entryRows.add({ seq: entry.seq, run, case_id, nodes: nodes[index], hashes }, body);
    for (const [name, blob] of Object.entries(blobs)) {
      const stored = blob === ready?.text ? ready.stored : undefined;
      blobRows.add({ seq: entry.seq, name }, stored ?? compressed(blob).toString("base64"));
    }
  });
  const removals = removalsFor(appended);
  const parameters = [
    ...projectionRows(changes),
    ...entryRows.parameters(),
    ...blobRows.parameters(),
    String(base.size),
    base.hash,
    hasTurn ? "my turn" : "",
    database.kind === "postgres" ? newsOf(draft) : null,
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
  const caseRows = new RowBatch();
  const keptRows = new RowBatch();
  const removedRows = [];
  for (const [scope, key, value] of changes.writes()) {
    if (isReadText(scope)) continue;
    if (scope === cases.scope) caseRows.add(caseColumnsOf(value as CaseRecord), valueOfCase(value as CaseRecord));
    else if (value === undefined) removedRows.push(rowOf([scope, key]));
    else keptRows.add(rowOf([scope, key]), JSON.stringify(value));
  }
  return [...caseRows.parameters(), ...keptRows.parameters(), JSON.stringify(removedRows)];
}

/**
 * The records that a commit changes, for other nodes. A rebuild lists none, nor does an erasure, whose records' keys
 * may hold the erased text. Other nodes then forget everything.
 */
function newsOf({ appended, changes }: Draft): string | null {
  if (appended.some(({ entry }) => entry.type === "projections.rebuilt" || entry.type === "blobs.erased")) return null;
  return JSON.stringify(
    Array.from(changes.writes(), ([scope, key, value]): Change => [scope, key, value !== undefined]),
  );
}
