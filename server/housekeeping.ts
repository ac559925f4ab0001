import { setTimeout as sleep } from "node:timers/promises";
import { cases } from "@/lib/schema/records/cases";
import { lapse } from "./broker/lapse";
import { reviewClearances } from "./broker/review";
import type { Context } from "./context";
import { Vacuum } from "./database/vacuum";
import { Retention } from "./erasure/retention";
import { dueCaseIds } from "./ithz/case-lists";
import { pruneNews } from "./ithz/news";
import { logError, logLine } from "./log";
import { Nudger } from "./notify/nudge";
import { pruneSessions } from "./people/sessions";

const TICK_MS = 1000;
const TICKS_TO_A_CHECKPOINT = 10;
const TICKS_TO_A_PRUNING = 600;
const LAPSED_AT_ONCE = 1000;

/** Until shutdown: follows other nodes, records what has lapsed or escalated, starts hearings, signs checkpoints, and tidies. */
export async function keepHouse(context: Context): Promise<void> {
  const { database, store, closing } = context;
  const vacuum = database.kind === "embedded" ? new Vacuum(database) : undefined;
  const retention = new Retention(context);
  const nudger = new Nudger(context);
  const failing = new Set<string>();

  /** A chore that fails holds up no other, and is logged once until it works again. */
  async function chore(name: string, work: () => unknown): Promise<boolean> {
    if (closing.aborted) return false;
    try {
      await work();
      if (failing.delete(name)) logLine("info", name, "Working again.");
    } catch (error) {
      if (!failing.has(name)) logError(name, error);
      failing.add(name);
    }
    return !failing.has(name);
  }

  for (let tick = 0; !closing.aborted; tick++) {
    if (await chore("following the ledger", () => store.refresh())) {
      if (tick % TICKS_TO_A_CHECKPOINT === 0) {
        await chore("signing a checkpoint", () => context.checkpoints.latest());
        await chore("pruning commits", () => pruneNews(database, store.tree.size));
      }
      await chore("recording expiries", () => sweep(context));
      await chore("reviewing clearances", () => reviewClearances(context));
      await chore("escalating and reminding", () => nudger.step());
      await chore("starting hearings", () => context.court.callDocket());
      if (tick % TICKS_TO_A_PRUNING === 0) await chore("pruning sessions", () => pruneSessions(context));
      await chore("erasing old text", () => retention.step());
      await chore("vacuuming", () => vacuum?.step(store.tree.size));
    }
    await sleep(TICK_MS, null, { signal: closing }).catch(() => null);
  }
}

export async function sweep({ database, store, now }: Context): Promise<void> {
  const ids = await dueCaseIds(database, now(), LAPSED_AT_ONCE);
  await Promise.all(ids.map((id) => store.write((tx) => lapse(tx, cases.require(tx, id)))));
}
