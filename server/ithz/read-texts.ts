import { sha256 } from "@/lib/base/hash";
import { isJsonObject, type Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import type { Blob, Entry } from "@/lib/log/entry";
import { READ_TEXT } from "@/lib/schema/records/memory";
import type { Database } from "../database/database";
import { textOf } from "./compression";
import { ENTRY_TEXT } from "./entry-row";
import type { Address } from "./record-rows";

// A text that a run has read is stored once, in the blob of its entry. The records that hold it have no rows.

export const isReadText = (scope: string): boolean => scope.startsWith(READ_TEXT);

const BLOBS = `
  select b.name, b.body, (select ${ENTRY_TEXT} from entries where seq = w.seq::bigint) as entry
  from json_array_elements_text($1::text::json) with ordinality as w(seq, n)
  left join lateral (
    select name, body from blobs where seq = w.seq::bigint and name in ('result', 'text', 'opening') limit 1
  ) as b on true
  order by n`;

type Row = { name: string; body: Buffer | null; entry: string | null };

/** In the order asked, with `undefined` for one that was erased or altered. A call that needs that one fails. */
export async function fetchReadTexts(database: Database, wanted: readonly Address[]): Promise<(string | undefined)[]> {
  if (wanted.length === 0) return [];
  const seqs = JSON.stringify(wanted.map(([, seq]) => seq));
  const rows = await database.prepared<Row>(BLOBS, [seqs]);
  return rows.map(({ name, body, entry }) => {
    if (!body || !entry) return undefined;
    const text = textOf(body);
    if (sha256(text) !== (JSON.parse(entry) as Entry).blobs?.[name]) return undefined;
    const { value } = JSON.parse(text) as Blob<Json>;
    return textOfResult(name === "opening" && isJsonObject(value) ? (value.instruction ?? null) : value);
  });
}
