import { and, asc, eq, gte, lt } from "drizzle-orm";
import type { Blob } from "@/lib/ledger/blob";
import type { Entry } from "@/lib/ledger/entry";
import type { Event } from "@/lib/ledger/event";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";

/** Small, since one entry's blobs can hold megabytes. */
const PAGE = 50;

/** The events that entries `from` up to `to` were made of, in order. */
export async function* readEvents(
  { db }: Database,
  from: number,
  to: number,
): AsyncGenerator<{ entry: Entry; event: Event }> {
  for (let start = from; start < to; start += PAGE) {
    const rows = await db
      .select({ seq: entries.seq, body: entries.body, name: blobs.name, blob: blobs.body })
      .from(entries)
      .leftJoin(blobs, eq(blobs.seq, entries.seq))
      .where(and(gte(entries.seq, start), lt(entries.seq, Math.min(to, start + PAGE))))
      .orderBy(asc(entries.seq));
    for (const body of new Set(rows.map((row) => row.body))) {
      const entry = JSON.parse(body) as Entry;
      const values = rows.flatMap(({ seq, name, blob }): [string, unknown][] =>
        seq === entry.seq && name !== null && blob !== null ? [[name, (JSON.parse(blob) as Blob).value]] : [],
      );
      yield { entry, event: { ...entry, blobs: entry.blobs && Object.fromEntries(values) } as unknown as Event };
    }
  }
}
