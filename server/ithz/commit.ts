import { sql } from "drizzle-orm";
import type { Appended, Tip } from "@/lib/ledger/transaction";
import { cases, type CaseRecord } from "@/lib/state/records";
import type { Overlay } from "@/lib/state/state";
import { sqlState, type Database } from "../database/database";
import { caseRowOf } from "./case-row";
import { removalsFor } from "./erasures";
import { rowOf } from "./record-rows";

export type Group = { base: Tip; appended: (Appended & { nodes: string[] })[]; changes: Overlay };

const UNIQUE_VIOLATION = "23505";

const json = (rows: unknown[]): ReturnType<typeof sql> => sql`json_to_recordset(${JSON.stringify(rows)}::text::json)`;

/**
 * Stores entries, blobs and projections in one statement, so all of it commits or none does.
 * The ledger's size is the version of everything: false means that it has moved, and nothing was stored.
 */
export async function commit(database: Database, { base, appended, changes }: Group): Promise<boolean> {
  const entryRows = appended.map(({ entry, text, nodes }) => {
    return { seq: entry.seq, run: entry.run, case_id: entry.case, nodes: nodes.join(""), body: text };
  });
  const blobRows = appended.flatMap(({ entry, blobs }) =>
    Object.entries(blobs).map(([name, body]) => ({ seq: entry.seq, name, body })),
  );

  // Every other part waits on the first, so rival nodes meet at the entries' key and cannot deadlock further on.
  const statement = sql`
    with added as (
      insert into entries select * from ${json(entryRows)} as r(seq bigint, run text, case_id text, nodes text, body text)
      where ${base.size}::bigint = 0
        or (select left(nodes, 64) from entries where seq = ${base.size - 1}::bigint) = ${base.hash}::text
      returning 1
    ), outcome as (
      select count(*) > 0 as stored from added
    ), with_blobs as (
      insert into blobs select * from ${json(blobRows)} as r(seq bigint, name text, body text)
      where (select stored from outcome)
    ), ${projectionWrites(changes)}${removalsFor(appended)}
    select stored from outcome`;
  try {
    const [row] = await database.rows<{ stored: boolean }>(statement);
    return row?.stored === true;
  } catch (error) {
    if (sqlState(error) === UNIQUE_VIOLATION) return false;
    throw error;
  }
}

/** For a rebuild, which appends nothing. */
export async function writeProjections(database: Database, changes: Overlay): Promise<void> {
  await database.rows(sql`with outcome as (select true as stored), ${projectionWrites(changes)} select 1`);
}

function projectionWrites(changes: Overlay): ReturnType<typeof sql> {
  const caseRows = [];
  const keptRows = [];
  const removedRows = [];
  for (const [scope, key, value] of changes.writes()) {
    if (scope === cases.scope) caseRows.push(caseRowOf(value as CaseRecord));
    else if (value === undefined) removedRows.push(rowOf([scope, key]));
    else keptRows.push({ ...rowOf([scope, key]), value: JSON.stringify(value) });
  }
  return sql`with_cases as (
      insert into cases (id, seq, run, role, tool, status, due, kind, marks, words, value) select * from ${json(caseRows)}
        as r(id text, seq bigint, run text, role text, tool text, status text, due text,
          kind text, marks text[], words text, value text)
      where (select stored from outcome)
      on conflict (id) do update set status = excluded.status, due = excluded.due,
        marks = excluded.marks, words = excluded.words, value = excluded.value
    ), with_records as (
      insert into records select * from ${json(keptRows)} as r(scope text, id text, key text, value text)
      where (select stored from outcome)
      on conflict (scope, id) do update set value = excluded.value
    ), without_records as (
      delete from records using ${json(removedRows)} as r(scope text, id text)
      where records.scope = r.scope and records.id = r.id and (select stored from outcome)
    )`;
}
