import { setImmediate as giveWay } from "node:timers/promises";
import { and, eq, gt, inArray, like, lte, max, sql } from "drizzle-orm";
import { keyOfBlob } from "@/lib/schema/erasure";
import { sha256 } from "@/lib/base/hash";
import type { Blob, Entry } from "@/lib/log/entry";
import type { WorldChange } from "@/lib/schema/change";
import type { EventOf } from "@/lib/schema/event";
import type { BlobAddress } from "@/lib/schema/statement";
import { erasures, type ErasureRecord } from "@/lib/schema/records/governance";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";
import { textOf } from "./compression";
import { ENTRY } from "./entry-row";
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
      .select({ seq: entries.seq, body: ENTRY })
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
  const sought = texts.map((text) => JSON.stringify(text).slice(1, -1));
  const found = new Set<number>();
  const [last] = await db.select({ seq: max(blobs.seq) }).from(blobs);
  for (let start = after; start < (last?.seq ?? 0); start += PAGE) {
    const within = and(gt(blobs.seq, start), lte(blobs.seq, start + PAGE), inArray(blobs.name, names));
    for (const { seq, body } of await db.select().from(blobs).where(within)) {
      const text = textOf(body);
      if (sought.some((one) => text.includes(one))) found.add(seq);
    }
    await giveWay();
  }
  return [...found];
}

export async function erasureOf(
  database: Database,
  blob: { seq: number; name: string },
): Promise<ErasureRecord | undefined> {
  const [record] = await fetchRecords(database, [[erasures.scope, keyOfBlob(blob)]]);
  return record as ErasureRecord | undefined;
}

/** `world` is what the erasure kept of a call. */
type Found = { hash: string; at: number; world?: WorldChange[] };
type Kept = Record<number, Blob<WorldChange[]>>;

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
      const entry = JSON.parse(row.body) as Entry & { erased: BlobAddress[] };
      const kept = await this.keptBy(entry);
      for (const one of entry.erased)
        this.named.set(keyOfBlob(one), { hash: one.hash, at: entry.seq, world: kept[one.seq]?.value });
    }
    return this.named.get(keyOfBlob(blob));
  }

  /** A blob that is missing or altered keeps nothing here. Whoever reads the erasure's own entry reports it. */
  private async keptBy({ seq, blobs: hashes }: Entry): Promise<Kept> {
    if (!hashes?.world) return {};
    const [row] = await this.database.db.select().from(blobs).where(eq(blobs.seq, seq));
    const text = row ? textOf(row.body) : "";
    return sha256(text) === hashes.world ? (JSON.parse(text) as Blob<Kept>).value : {};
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
