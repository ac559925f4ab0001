import { sql } from "drizzle-orm";
import { sha256 } from "@/lib/encoding/hash";
import { cases } from "@/lib/state/records";
import type { Database } from "../database/database";

export type Address = [scope: string, key: string];

const LONGEST_ID = 400;

/** Scopes and keys hold agents' text. As JSON they hold no NUL, and a hash stands in for one too long to index. */
export function idOf(text: string): string {
  const json = JSON.stringify(text);
  return json.length <= LONGEST_ID ? json : sha256(json);
}

export function rowOf([scope, key]: Address): { scope: string; id: string; key: string | null } {
  const id = idOf(key);
  return { scope: idOf(scope), id, key: id.startsWith('"') ? null : JSON.stringify(key) };
}

/** In the order asked, with `undefined` for what is absent. */
export async function fetchRecords(database: Database, addresses: readonly Address[]): Promise<unknown[]> {
  const wanted = addresses.map(([scope, key], n) =>
    scope === cases.scope ? { n, case_id: idOf(key).slice(1, -1) } : { n, scope: idOf(scope), id: idOf(key) },
  );
  const rows = await database.rows<{ n: number; value: string | null }>(sql`
    select n, case when w.case_id is null
      then (select value from records r where r.scope = w.scope and r.id = w.id)
      else (select value from cases c where c.id = w.case_id) end as value
    from json_to_recordset(${JSON.stringify(wanted)}::text::json) as w(n int, scope text, id text, case_id text)
    order by n`);
  return rows.map(({ value }): unknown => (value === null ? undefined : JSON.parse(value)));
}

export async function fetchKeys(database: Database, scope: string): Promise<string[]> {
  const rows = await database.rows<{ key: string }>(
    sql`select coalesce(key, id) as key from records where scope = ${idOf(scope)}`,
  );
  return rows.map(({ key }) => JSON.parse(key) as string);
}
