import { sql, type SQL } from "drizzle-orm";
import type { Entry } from "@/lib/log/entry";

// Half of an entry's text is hashes in hex, and the ids that its row has in columns. So in an entry of a case, `body` is
// a pattern for SQL's `format`, and the hashes are bytes beside it. All other fields stay where a query can find them.

/** As many as the function `entry_text` fills in, after the run and the case. */
const MAX_HASHES = 6;
const FIRST_HASH = 3;
const HASH_LENGTH = 64;

type EntryColumns = { run?: string | null; case_id?: string | null; hashes?: string | null; body: string };

/** `hashes` is in hex. */
export function columnsOf({ run, case: id }: Entry, text: string): EntryColumns {
  if (run === undefined || id === undefined) return { run, case_id: id, body: text };
  const hashes: string[] = [];
  const placeOf = (hash: string): string => {
    if (!hashes.includes(hash) && hashes.length < MAX_HASHES) hashes.push(hash);
    return hashes.includes(hash) ? `%${FIRST_HASH + hashes.indexOf(hash)}$s` : hash;
  };
  const body = text
    .replaceAll("%", "%%")
    .replace(/(?<=")[0-9a-f]{64}(?=")/g, placeOf)
    .replace(`"${run}"`, () => '"%1$s"')
    .replace(`"${id}"`, () => '"%2$s"');
  return { run, case_id: id, hashes: hashes.join(""), body };
}

/** The reverse, for rows outside a database. */
export function textFrom({ run, case_id, hashes, body }: EntryColumns): string {
  if (typeof hashes !== "string") return body;
  const hashAt = (n: number): string => hashes.slice(n * HASH_LENGTH, (n + 1) * HASH_LENGTH);
  return body.replace(/%%|%(\d)\$s/g, (_, place?: string) =>
    place === undefined ? "%" : ([run, case_id][Number(place) - 1] ?? hashAt(Number(place) - FIRST_HASH)),
  );
}

/** An entry's canonical text, for a query that calls the table `entries` by that name. */
export const ENTRY_TEXT = "entry_text(entries.body, entries.run, entries.case_id, entries.hashes)";
export const ENTRY: SQL<string> = sql.raw(ENTRY_TEXT).mapWith(String);
