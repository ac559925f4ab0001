import { setImmediate as giveWay } from "node:timers/promises";
import { count, inArray } from "drizzle-orm";
import type { RetentionPreview } from "@/lib/client/routes/retention";
import type { Context } from "../context";
import { cases } from "../database/schema";
import { lastEntriesIn } from "../ithz/last-entries";
import { dueBefore, reasonsToWait, STRETCH } from "./due";

const MAX_RUNS = 20_000;
const NAMED_RUNS = 5;
/** A run that has only these left has been erased: the rest of it is kept for good. */
const LASTING = ["signed", "world", "diff", "learned", "undo"];

/** What a policy of so many days would erase at once. It records nothing. */
export async function previewRetention({ database, store, now }: Context, days: number): Promise<RetentionPreview> {
  const { time, position } = await dueBefore(database, days, now());
  const found = { runs: 0, cases: 0, halts: 0, newest: [] as string[] };
  const kept = new Map<string, number>();
  let start = 0;
  for (let seen = 0; start < position && seen < MAX_RUNS; start += STRETCH) {
    const due = await lastEntriesIn(database, { start, end: Math.min(position, start + STRETCH) }, LASTING);
    const reasons = await store.read((state) => reasonsToWait(state, due, now()));
    for (const because of reasons) if (because !== undefined) kept.set(because, (kept.get(because) ?? 0) + 1);
    const going = due.filter((_, index) => reasons[index] === undefined);
    const runs = going.flatMap(({ run }) => run ?? []);
    const [row] = await database.db.select({ total: count() }).from(cases).where(inArray(cases.run, runs));
    found.runs += runs.length;
    found.cases += row?.total ?? 0;
    found.halts += going.length - runs.length;
    found.newest = [...runs.toReversed(), ...found.newest].slice(0, NAMED_RUNS);
    seen += due.length;
    await giveWay();
  }
  return {
    ...found,
    before: time,
    kept: Array.from(kept, ([because, total]) => ({ because, total })),
    more: start < position,
  };
}
