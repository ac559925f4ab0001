import { and, count, eq, inArray, lt, lte, sql } from "drizzle-orm";
import type { Database } from "../database/database";
import { destinations, outbox } from "../database/schema";

/** A message of any type, under the id that all its attempts carry. */
export type Delivery<M> = { id: string; message: M };
export type Waiting<M> = Delivery<M> & { attempts: number };

/** What fills one destination's outbox. */
export type Feed = {
  /** The cursor of a destination that is new. */
  start: number;
  /** Adds the deliveries that are due, if any. True means that it should be called again at once. */
  advance: () => Promise<boolean>;
};

/**
 * Moves a destination's cursor and stores the deliveries in one statement, so that a crash does neither or both.
 * Of several nodes that read the same entries, only the first finds the cursor at `from`; the rest get false.
 */
export async function fill(
  database: Database,
  destination: string,
  { from, to }: { from: number; to: number },
  deliveries: Delivery<{ timestamp: string }>[],
): Promise<boolean> {
  const rows = deliveries.map(({ id, message }) => ({ id, time: message.timestamp, body: JSON.stringify(message) }));
  const moved = await database.rows(sql`
    with moved as (
      update destinations set cursor = ${to}::bigint, unset = false
      where id = ${destination}::text and cursor = ${from}::bigint
      returning id, gone
    ), stored as (
      insert into outbox (destination, id, time, body, due)
      select moved.id, r.id, r.time, r.body, r.time
      from moved, json_to_recordset(${JSON.stringify(rows)}::text::json) as r(id text, time text, body text)
      where not moved.gone
      on conflict do nothing
    )
    select id from moved`);
  return moved.length > 0;
}

const waitingIn = <M>({ id, body, attempts }: typeof outbox.$inferSelect): Waiting<M> => ({
  id,
  attempts,
  message: JSON.parse(body) as M,
});

/** The soonest due first. Those not yet due come along where one request has room for them. */
export async function nextDeliveries<M>({ db }: Database, destination: string, limit: number): Promise<Waiting<M>[]> {
  const rows = await db
    .select()
    .from(outbox)
    .where(eq(outbox.destination, destination))
    .orderBy(outbox.due, outbox.id)
    .limit(limit);
  return rows.map(waitingIn<M>);
}

/** Takes deliveries that are due, which no other node then sends before `until`. */
export async function claimDeliveries<M>(
  { db }: Database,
  destination: string,
  limit: number,
  now: string,
  until: string,
): Promise<Waiting<M>[]> {
  const isDue = and(these(destination), lte(outbox.due, now));
  const first = db
    .select({ id: outbox.id })
    .from(outbox)
    .where(isDue)
    .orderBy(outbox.due)
    .limit(limit)
    .for("update", { skipLocked: true });
  const rows = await db
    .update(outbox)
    .set({ due: until })
    .where(and(isDue, inArray(outbox.id, first)))
    .returning();
  return rows.map(waitingIn<M>);
}

/** With no `deliveries`, all of the destination's. */
export async function remove({ db }: Database, destination: string, deliveries?: Delivery<unknown>[]): Promise<void> {
  if (deliveries?.length === 0) return;
  await db.delete(outbox).where(these(destination, deliveries));
}

export async function postpone(
  { db }: Database,
  destination: string,
  deliveries: Delivery<unknown>[],
  due: string,
): Promise<void> {
  await db
    .update(outbox)
    .set({ due, attempts: sql`${outbox.attempts} + 1` })
    .where(these(destination, deliveries));
}

/** Gives up on old deliveries, also those of destinations that are no longer set, and notes it as a failure. */
export async function prune(
  { db }: Database,
  before: string,
  note: { failedAt: string; failure: string },
): Promise<void> {
  const dropped = db
    .$with("dropped")
    .as(db.delete(outbox).where(lt(outbox.time, before)).returning({ destination: outbox.destination }));
  await db
    .with(dropped)
    .update(destinations)
    .set(note)
    .where(inArray(destinations.id, db.select().from(dropped)));
}

export async function backlogOf({ db }: Database, destination: string): Promise<number> {
  const [row] = await db.select({ total: count() }).from(outbox).where(these(destination));
  return row?.total ?? 0;
}

function these(destination: string, deliveries?: Delivery<unknown>[]): ReturnType<typeof and> {
  const ids = deliveries?.map(({ id }) => id);
  return and(eq(outbox.destination, destination), ids && inArray(outbox.id, ids));
}
