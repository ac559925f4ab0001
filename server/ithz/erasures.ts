import { and, eq, gt, inArray, like, or, sql, type SQL } from "drizzle-orm";
import { keyOfBlob } from "@/lib/erasure/erasable";
import type { Entry } from "@/lib/ledger/entry";
import type { EventOf } from "@/lib/ledger/event";
import type { BlobAddress } from "@/lib/people/statement";
import { erasures, type ErasureRecord } from "@/lib/state/records";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";
import { fetchRecords } from "./record-rows";

const PAGE = 500;

type Filter = { run?: string; case?: string; seqs?: number[] };

/** Oldest first. */
export async function* entriesWithBlobs({ db }: Database, filter: Filter): AsyncGenerator<Entry> {
  const conditions = and(
    filter.run === undefined ? undefined : eq(entries.run, filter.run),
    filter.case === undefined ? undefined : eq(entries.caseId, filter.case),
    filter.seqs && inArray(entries.seq, filter.seqs),
    like(entries.body, '%"blobs":%'),
  );
  for (let after: number | undefined = -1; after !== undefined;) {
    const rows: { seq: number; body: string }[] = await db
      .select({ seq: entries.seq, body: entries.body })
      .from(entries)
      .where(and(conditions, gt(entries.seq, after)))
      .orderBy(entries.seq)
      .limit(PAGE);
    for (const { body } of rows) yield JSON.parse(body) as Entry;
    after = rows[PAGE - 1]?.seq;
  }
}

/** Later entries in which a blob of one of these names holds one of these texts. It reads every such blob. */
export async function entriesSaying(
  { db }: Database,
  after: number,
  names: string[],
  texts: string[],
): Promise<number[]> {
  if (texts.length === 0) return [];
  const says = texts.map((text) => sql`strpos(${blobs.body}, ${JSON.stringify(text).slice(1, -1)}::text) > 0`);
  const rows = await db
    .selectDistinct({ seq: blobs.seq })
    .from(blobs)
    .where(and(gt(blobs.seq, after), inArray(blobs.name, names), or(...says)));
  return rows.map(({ seq }) => seq);
}

export async function erasureOf(
  database: Database,
  blob: { seq: number; name: string },
): Promise<ErasureRecord | undefined> {
  const [record] = await fetchRecords(database, [[erasures.scope, keyOfBlob(blob)]]);
  return record as ErasureRecord | undefined;
}

/** Asks the ledger itself, as the trigger on `blobs` does, and believes no projection. */
export async function isErasedInLedger(database: Database, { seq, name, hash }: BlobAddress): Promise<boolean> {
  const [row] = await database.rows<{ erased: boolean }>(
    sql`select is_erased(${seq}::bigint, ${name}::text, ${hash}::text) as erased`,
  );
  return row?.erased === true;
}

/** The parts of a commit that remove what its entries erase, with the unsent letters that repeat it. */
export function removalsFor(appended: readonly { entry: Entry }[]): SQL {
  const events = appended.flatMap(({ entry }) =>
    entry.type === "blobs.erased" ? [entry as unknown as EventOf<"blobs.erased">] : [],
  );
  if (events.length === 0) return sql``;
  const erased = JSON.stringify(events.flatMap(({ erased }) => erased));
  const ids = JSON.stringify(events.flatMap(({ holders }) => holders.flatMap((one) => one.halt ?? one.case ?? [])));
  return sql`, without_blobs as (
      delete from blobs using json_to_recordset(${erased}::text::json) as r(seq bigint, name text)
      where blobs.seq = r.seq and blobs.name = r.name and (select stored from outcome)
    ), without_letters as (
      delete from outbox using json_array_elements_text(${ids}::text::json) as r(id)
      where strpos(outbox.body, '"id":"' || r.id || '"') > 0 and (select stored from outcome)
    )`;
}
