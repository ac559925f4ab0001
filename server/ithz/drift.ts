import { sql, type SQL } from "drizzle-orm";
import { canonical, isJsonObject, own, sameJson, type Json } from "@/lib/base/json";
import type { Database } from "../database/database";
import { recordFrom } from "./case-value";
import { ENTRY } from "./entry-row";

// Compares the stored projections with the temporary tables that a rebuild has filled.

export const PROJECTIONS = [
  { table: "cases", key: ["id"] },
  { table: "records", key: ["scope", "id"] },
] as const;
type Projection = (typeof PROJECTIONS)[number];

/** A stored row that is not what the ledger makes. */
export type Drift = {
  table: Projection["table"];
  /** The columns of its primary key. */
  key: Record<string, string>;
  was: "edited" | "added" | "removed";
  /** Of an edited row: the columns that differ, and the fields of its value. */
  fields: string[];
};

type Row = Record<string, Json> & { value: string };

const PAGE = 100;

const columns = ({ key }: Projection): SQL => sql.raw(key.join(", "));

export async function* findDrift(database: Database, schema: string, projection: Projection): AsyncGenerator<Drift[]> {
  const table = sql.identifier(projection.table);
  const header =
    projection.table === "cases" ? sql`(select ${ENTRY} from entries where entries.seq = r.seq)` : sql`null`;
  await database.rows(sql`
    declare drift no scroll cursor for
    select to_json(s)::text as stored, to_json(r)::text as rebuilt, ${header} as header
    from ${sql.identifier(schema)}.${table} s full join pg_temp.${table} r using (${columns(projection)})
    where s::text is distinct from r::text`);
  for (;;) {
    const rows = await database.rows<Record<"stored" | "rebuilt" | "header", string | null>>(
      sql.raw(`fetch ${PAGE} from drift`),
    );
    if (rows.length === 0) break;
    const parse = (text: string | null): Row | undefined => (text === null ? undefined : (JSON.parse(text) as Row));
    const found = rows.flatMap(
      ({ stored, rebuilt, header }) => driftOf(projection, header, parse(stored), parse(rebuilt)) ?? [],
    );
    if (found.length > 0) yield found;
  }
  await database.rows(sql`close drift`);
}

function driftOf(
  { table, key: names }: Projection,
  header: string | null,
  stored?: Row,
  rebuilt?: Row,
): Drift | undefined {
  const key = Object.fromEntries(names.map((name) => [name, (stored ?? rebuilt)?.[name] as string]));
  if (!stored || !rebuilt) return { table, key, was: stored ? "added" : "removed", fields: [] };
  const fields = [
    ...Object.keys(rebuilt).filter((column) => column !== "value" && !sameJson(stored[column], rebuilt[column])),
    ...differences(stored.value, rebuilt.value, header),
  ];
  return fields.length > 0 ? { table, key, was: "edited", fields } : undefined;
}

/** Records are compared as they are read. So neither the order of keys is a difference, nor what a case's row leaves out. */
function differences(storedText: string, rebuiltText: string, header: string | null): string[] {
  const read = (text: string): unknown =>
    header === null ? JSON.parse(text) : { ...recordFrom(header, text), agent: null, due: null };
  try {
    const [stored, rebuilt] = [read(storedText), read(rebuiltText)];
    if (canonical(stored) === canonical(rebuilt)) return [];
    if (!isJsonObject(stored) || !isJsonObject(rebuilt)) return ["value"];
    const fields = Object.keys({ ...rebuilt, ...stored });
    return fields
      .filter((field) => !sameJson(own(stored, field), own(rebuilt, field)))
      .map((field) => `value.${field}`);
  } catch {
    return storedText === rebuiltText ? [] : ["value"];
  }
}

export async function mend(database: Database, schema: string, projection: Projection, drift: Drift[]): Promise<void> {
  const table = sql.identifier(projection.table);
  const real = sql`${sql.identifier(schema)}.${table}`;
  const shape = sql.raw(projection.key.map((column) => `${column} text`).join(", "));
  const keys = JSON.stringify(drift.map(({ key }) => key));
  const these = sql`(${columns(projection)}) in (select * from json_to_recordset(${keys}::text::json) as k(${shape}))`;
  await database.rows(sql`delete from ${real} where ${these}`);
  await database.rows(sql`insert into ${real} select * from pg_temp.${table} where ${these}`);
}
