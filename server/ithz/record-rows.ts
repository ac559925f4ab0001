import { sha256 } from "@/lib/base/hash";
import { cases } from "@/lib/schema/records/cases";
import type { Database } from "../database/database";
import { CASE_TEXT, caseIn } from "./case-value";

export type Address = [scope: string, key: string];

const MAX_ID_CHARS = 400;

/** Scopes and keys hold agents' text. As JSON they hold no NUL, and a hash stands in for one too long to index. */
export function idOf(text: string): string {
  const json = JSON.stringify(text);
  return json.length <= MAX_ID_CHARS ? json : sha256(json);
}

export function rowOf([scope, key]: Address): { scope: string; id: string; key: string | null } {
  const id = idOf(key);
  return { scope: idOf(scope), id, key: id.startsWith('"') ? null : JSON.stringify(key) };
}

const RECORDS = `
  select case when w.case_id is null
    then (select value from records r where r.scope = w.scope and r.id = w.id)
    else (select ${CASE_TEXT} from cases where cases.id = w.case_id) end as value
  from json_to_recordset($1::text::json) as w(n int, scope text, id text, case_id text)
  order by n`;

/** In the order asked, with `undefined` for what is absent. */
export async function fetchRecords(database: Database, addresses: readonly Address[]): Promise<unknown[]> {
  if (addresses.length === 0) return [];
  const wanted = addresses.map(([scope, key], n) =>
    scope === cases.scope ? { n, case_id: idOf(key).slice(1, -1) } : { n, scope: idOf(scope), id: idOf(key) },
  );
  const rows = await database.prepared<{ value: string | null }>(RECORDS, [JSON.stringify(wanted)]);
  return rows.map(({ value }, n): unknown => {
    if (value === null) return undefined;
    return addresses[n]?.[0] === cases.scope ? caseIn(value) : JSON.parse(value);
  });
}

const KEYS = `
  select (
    select string_agg(key, ',')
    from (select coalesce(key, id) as key from records r where r.scope = w.scope order by id limit w.most) as found
  ) as keys
  from json_to_recordset($1::text::json) as w(n int, scope text, most int)
  order by n`;

/** The keys of each scope, in the order asked. `most` is null for all of them. */
export async function fetchKeys(
  database: Database,
  scopes: readonly [scope: string, most: number | null][],
): Promise<string[][]> {
  if (scopes.length === 0) return [];
  const wanted = scopes.map(([scope, most], n) => ({ n, scope: idOf(scope), most }));
  const rows = await database.prepared<{ keys: string | null }>(KEYS, [JSON.stringify(wanted)]);
  return rows.map(({ keys }) => JSON.parse(`[${keys ?? ""}]`) as string[]);
}
