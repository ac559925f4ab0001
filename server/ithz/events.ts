import { and, asc, eq, gte, inArray, lt, lte } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import { standInFor } from "@/lib/fold/stand-in";
import type { Blob, Entry } from "@/lib/log/entry";
import { partsOf } from "@/lib/schema/call";
import { isErasable } from "@/lib/schema/erasure";
import type { Event } from "@/lib/schema/event";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";
import { textOf } from "./compression";
import { ENTRY } from "./entry-row";
import { ErasureFinder } from "./erasures";

/** Small, since one entry's blobs can hold megabytes. */
const PAGE = 50;
const ROW = { seq: entries.seq, run: entries.run, caseId: entries.caseId, nodes: entries.nodes, body: ENTRY };

type BlobRow = typeof blobs.$inferSelect;
/** `body` is the whole text. */
export type EntryRow = Omit<typeof entries.$inferSelect, "hashes">;
/** With `erased`, a stand-in has the place of at least one of the event's blobs. */
export type StoredEvent = { entry: Entry; event: Event; erased: boolean };

/** The events that entries `from` up to `to` were made of, in order. `inspect` sees each row before it is parsed. */
export async function* readEvents(
  database: Database,
  from: number,
  to: number,
  inspect?: (row: EntryRow) => void,
): AsyncGenerator<StoredEvent> {
  const { db } = database;
  const erasures = new ErasureFinder(database);
  for (let start = from; start < to; start += PAGE) {
    const within = ({ seq }: typeof entries | typeof blobs): ReturnType<typeof and> =>
      and(gte(seq, start), lt(seq, Math.min(to, start + PAGE)));
    const rows = await db.select(ROW).from(entries).where(within(entries)).orderBy(asc(entries.seq));
    const stored = await db.select().from(blobs).where(within(blobs));
    for (const row of rows) {
      inspect?.(row);
      yield await eventOf(erasures, JSON.parse(row.body) as Entry, stored);
    }
  }
}

/** The events of one run, up to and with the entry `last`. */
export async function* readRunEvents(database: Database, run: string, last: number): AsyncGenerator<StoredEvent> {
  const { db } = database;
  const erasures = new ErasureFinder(database);
  for (let from = 0; ;) {
    const within = and(eq(entries.run, run), gte(entries.seq, from), lte(entries.seq, last));
    const rows = await db.select(ROW).from(entries).where(within).orderBy(asc(entries.seq)).limit(PAGE);
    if (rows.length === 0) return;
    const stored = await db
      .select()
      .from(blobs)
      .where(
        inArray(
          blobs.seq,
          rows.map(({ seq }) => seq),
        ),
      );
    for (const row of rows) {
      yield await eventOf(erasures, JSON.parse(row.body) as Entry, stored);
      from = row.seq + 1;
    }
  }
}

export async function readEvent(database: Database, entry: Entry): Promise<StoredEvent> {
  const stored = await database.db.select().from(blobs).where(eq(blobs.seq, entry.seq));
  return eventOf(new ErasureFinder(database), entry, stored);
}

async function eventOf(erasures: ErasureFinder, entry: Entry, stored: BlobRow[]): Promise<StoredEvent> {
  const { seq, type } = entry;
  const values: Record<string, unknown> = {};
  let erased = false;
  for (const [name, hash] of Object.entries(entry.blobs ?? {})) {
    const row = stored.find((one) => one.seq === seq && one.name === name);
    const text = row && textOf(row.body);
    const erasure = !row && isErasable({ type, name }) ? await erasures.find({ seq, name }) : undefined;
    if (text !== undefined && sha256(text) === hash) {
      values[name] = (JSON.parse(text) as Blob).value;
    } else if (erasure?.hash === hash) {
      values[name] = standInFor(entry, name, erasure.world);
      erased = true;
    } else {
      const fault = row ? "has been altered" : "is missing, and no erasure names it";
      throw new Refusal("conflict", `The blob "${name}" of entry ${seq} ${fault}.`);
    }
  }
  return { entry, event: { ...entry, blobs: entry.blobs && partsOf(values) } as unknown as Event, erased };
}
