import { and, eq, gt, inArray, like, or, sql } from "drizzle-orm";
import { keyOfBlob } from "@/lib/schema/erasure";
import type { Entry } from "@/lib/log/entry";
import type { EventOf } from "@/lib/schema/event";
import type { BlobAddress } from "@/lib/schema/statement";
import { erasures, type ErasureRecord } from "@/lib/schema/records/governance";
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

type Found = { hash: string; at: number };

const REMEMBERED_BLOBS = 20_000;

/** Asks the ledger itself, as the trigger on `blobs` does, and believes no projection. */
export class ErasureFinder {
  /** An erasure names many blobs, and the others are mostly asked for next. */
  private readonly named = new Map<string, Found>();

  constructor(private readonly database: Database) {}

  /** The entry that erased a blob, and the hash that it gave. */
  async find(blob: { seq: number; name: string }): Promise<Found | undefined> {
    if (!this.named.has(keyOfBlob(blob))) {
      const [row] = await this.database.rows<{ body: string | null }>(
        sql`select erasure_saying(${blob.seq}::bigint, ${`"name":${JSON.stringify(blob.name)},"seq":${blob.seq}}`}::text) as body`,
      );
      if (!row?.body) return undefined;
      if (this.named.size > REMEMBERED_BLOBS) this.named.clear();
      const { seq: at, erased } = JSON.parse(row.body) as EventOf<"blobs.erased"> & Entry;
      for (const one of erased) this.named.set(keyOfBlob(one), { hash: one.hash, at });
    }
    return this.named.get(keyOfBlob(blob));
  }
}

/** The blobs that these entries erase, and the cases and halts whose unsent deliveries repeat them. */
export function removalsFor(
  appended: readonly { entry: Entry }[],
): { blobs: BlobAddress[]; holders: string[] } | undefined {
  const events = appended.flatMap(({ entry }) =>
    entry.type === "blobs.erased" ? [entry as unknown as EventOf<"blobs.erased">] : [],
  );
  if (events.length === 0) return undefined;
  return {
    blobs: events.flatMap(({ erased }) => erased),
    holders: events.flatMap(({ holders }) => holders.flatMap((one) => one.halt ?? one.case ?? [])),
  };
}
