import { and, eq, exists, lt, lte, notInArray, sql, type SQL } from "drizzle-orm";
import { randomHex } from "@/lib/base/bytes";
import type { Database } from "../database/database";
import { destinations, outbox } from "../database/schema";
import type { Span } from "../ithz/entries";
import type { Outcome } from "./post";

// What all nodes know of a destination: its cursor, who is sending to it, and how that last went.

type Progress = typeof destinations.$inferSelect;

/** A destination that is new, or set again, starts at its `cursor`. After a mere restart it carries on. */
export async function register(
  { db }: Database,
  starts: Pick<Progress, "id" | "cursor">[],
  now: string,
): Promise<void> {
  const ids = starts.map(({ id }) => id);
  await db.update(destinations).set({ unset: true }).where(notInArray(destinations.id, ids));
  for (const { id, cursor } of starts) {
    await db
      .insert(destinations)
      .values({ id, cursor, freeAt: now })
      .onConflictDoUpdate({
        target: destinations.id,
        set: { cursor, unset: false, gone: false },
        setWhere: eq(destinations.unset, true),
      });
  }
}

/** A stream starts with the ledger's first entry, and keeps its cursor for good, so that it never skips one. */
export async function registerStream({ db }: Database, id: string, now: string): Promise<void> {
  await db.insert(destinations).values({ id, cursor: 0, freeAt: now }).onConflictDoNothing();
}

export async function progressOf({ db }: Database, id: string): Promise<Progress> {
  const [row] = await db.select().from(destinations).where(eq(destinations.id, id));
  if (!row) throw new Error(`The destination ${id} is missing from the database. Restart the server.`);
  return row;
}

/**
 * The right to send to a destination that has a delivery due, until `until`. Leasing the destination, and not
 * each delivery, keeps its pace the same for any number of nodes. A crashed node's lease runs out.
 */
export async function claim(database: Database, id: string, now: string, until: string): Promise<string | undefined> {
  const due = database.db
    .select({ id: outbox.id })
    .from(outbox)
    .where(and(eq(outbox.destination, id), lte(outbox.due, now)));
  return (await takeLease(database, id, exists(due), now, until))?.lease;
}

type Claim = { lease: string; cursor: number };

/** The same for a stream whose cursor is short of the ledger's `size`. */
export function claimCursor(
  database: Database,
  id: string,
  size: number,
  now: string,
  until: string,
): Promise<Claim | undefined> {
  return takeLease(database, id, lt(destinations.cursor, size), now, until);
}

async function takeLease(
  { db }: Database,
  id: string,
  hasWork: SQL,
  now: string,
  until: string,
): Promise<Claim | undefined> {
  const lease = randomHex(8);
  const [claimed] = await db
    .update(destinations)
    .set({ lease, freeAt: until })
    .where(and(eq(destinations.id, id), eq(destinations.gone, false), lte(destinations.freeAt, now), hasWork))
    .returning({ cursor: destinations.cursor });
  return claimed && { lease, cursor: claimed.cursor };
}

/** Does nothing if the lease was lost, or the stream was restarted, while the span was on its way. */
export async function moveCursor({ db }: Database, id: string, lease: string, { start, end }: Span): Promise<void> {
  await db
    .update(destinations)
    .set({ cursor: end })
    .where(and(eq(destinations.id, id), eq(destinations.lease, lease), eq(destinations.cursor, start)));
}

/** Ends a pause, and leaves a lease alone, so that no request overtakes one that is under way. */
export async function setCursor({ db }: Database, id: string, cursor: number, now: string): Promise<void> {
  const freeAt = sql`case when ${destinations.lease} is null then ${now}::text else ${destinations.freeAt} end`;
  await db.update(destinations).set({ cursor, freeAt }).where(eq(destinations.id, id));
}

export async function release({ db }: Database, id: string, lease: string, freeAt: string): Promise<void> {
  await db
    .update(destinations)
    .set({ lease: null, freeAt })
    .where(and(eq(destinations.id, id), eq(destinations.lease, lease)));
}

export async function recordOutcome({ db }: Database, id: string, outcome: Outcome, now: string): Promise<void> {
  const change = outcome.ok
    ? { succeededAt: now, gone: false }
    : { failedAt: now, failure: outcome.failure, ...(outcome.gone && { gone: true }) };
  await db.update(destinations).set(change).where(eq(destinations.id, id));
}
