import { setTimeout as sleep } from "node:timers/promises";
import { cases } from "@/lib/state/records";
import { lapse } from "./broker/lapse";
import type { Context } from "./context";
import { Vacuum } from "./database/vacuum";
import { dueCaseIds } from "./ithz/case-lists";
import { pruneNews } from "./ithz/news";
import { logError, logLine } from "./log";
import { pruneSessions } from "./people/sessions";

const TICK_MS = 1000;
const TICKS_TO_A_CHECKPOINT = 10;
const TICKS_TO_A_PRUNING = 600;
const LAPSED_AT_ONCE = 1000;

/** Until shutdown: follows other nodes, records what has lapsed, starts hearings, signs checkpoints, and tidies. */
export async function keepHouse(context: Context): Promise<void> {
  const { database, store, closing } = context;
  const vacuum = database.kind === "embedded" ? new Vacuum(database) : undefined;
  let failing = false;
  for (let tick = 0; !closing.aborted; tick++) {
    try {
      await (tick % TICKS_TO_A_CHECKPOINT === 0 ? context.checkpoints.latest() : store.refresh());
      await sweep(context);
      if (tick % TICKS_TO_A_CHECKPOINT === 0) await pruneNews(database, store.tree.size);
      await context.court.callDocket();
      if (tick % TICKS_TO_A_PRUNING === 0) await pruneSessions(context);
      await vacuum?.step(store.tree.size);
      if (failing) logLine("info", "housekeeping", "Working again.");
      failing = false;
    } catch (error) {
      if (!failing) logError("housekeeping", error);
      failing = true;
    }
    await sleep(TICK_MS, null, { signal: closing }).catch(() => null);
  }
}

export async function sweep({ database, store, now }: Context): Promise<void> {
  const ids = await dueCaseIds(database, now(), LAPSED_AT_ONCE);
  await Promise.all(ids.map((id) => store.write((tx) => lapse(tx, cases.require(tx, id)))));
}
