import { setImmediate as giveWay } from "node:timers/promises";
import { and, count, gte, lt, sql } from "drizzle-orm";
import { docket } from "@/lib/schema/records/cases";
import { standingHalts } from "@/lib/schema/records/governance";
import type { Context } from "../context";
import { cases, outbox } from "../database/schema";
import { progressOf } from "../notify/progress";

const ENTRIES_AT_ONCE = 10_000;

export type Counts = {
  entries: number;
  cases: Map<string, number>;
  halts: number;
  docket: number;
  outbox: number;
  /** How many entries wait, by stream. */
  streams: Map<string, number>;
};

/** Counts what all nodes share. Allowed cases are most of the database, so each is counted only once. */
export class Census {
  private counted = { entries: 0, cases: 0 };
  private taking?: Promise<Counts>;

  constructor(private readonly context: Context) {}

  take(): Promise<Counts> {
    return (this.taking ??= this.count().finally(() => (this.taking = undefined)));
  }

  private async count(): Promise<Counts> {
    const { store, database } = this.context;
    const { size } = await store.refresh();
    const shared = await store.read((state) => ({
      halts: standingHalts.all(state).flat().length,
      docket: docket.all(state).length,
    }));
    const [waiting] = await database.db.select({ count: count() }).from(outbox);
    const streams = new Map<string, number>();
    for (const { id } of this.context.settings.streams)
      streams.set(id, Math.max(0, size - (await progressOf(database, id)).cursor));
    return { streams, entries: size, cases: await this.casesBelow(size), outbox: waiting?.count ?? 0, ...shared };
  }

  private async casesBelow(size: number): Promise<Map<string, number>> {
    const { db } = this.context.database;
    while (this.counted.entries < size) {
      const end = Math.min(size, this.counted.entries + ENTRIES_AT_ONCE);
      const slice = and(gte(cases.seq, this.counted.entries), lt(cases.seq, end));
      const [added] = await db.select({ count: count() }).from(cases).where(slice);
      this.counted = { entries: end, cases: this.counted.cases + (added?.count ?? 0) };
      await giveWay();
    }
    const others = await db
      .select({ status: cases.status, count: count() })
      .from(cases)
      // Spelled as in the partial index.
      .where(and(sql`${cases.status} <> 'allowed'`, lt(cases.seq, size)))
      .groupBy(cases.status);
    const allowed = others.reduce((rest, row) => rest - row.count, this.counted.cases);
    return new Map(others.map((row) => [row.status, row.count])).set("allowed", allowed);
  }
}
