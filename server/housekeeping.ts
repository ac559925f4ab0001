import { setTimeout as sleep } from "node:timers/promises";
import { cases } from "@/lib/state/records";
import { lapse } from "./broker/lapse";
import type { Context } from "./context";
import { dueCaseIds } from "./ithz/case-lists";
import { logError } from "./log";

const TICK_MS = 1000;
const TICKS_TO_A_CHECKPOINT = 10;
const LAPSED_AT_ONCE = 1000;

/** Until shutdown: follows other nodes, records what has lapsed, starts hearings, and signs checkpoints. */
export async function keepHouse(context: Context): Promise<void> {
  let failing = false;
  for (let tick = 0; ; tick++) {
    const last = context.closing.aborted;
    try {
      await (last || tick % TICKS_TO_A_CHECKPOINT === 0 ? context.checkpoints.latest() : context.store.refresh());
      await sweep(context);
      await context.court.callDocket();
      failing = false;
    } catch (error) {
      if (!failing) logError("housekeeping", error);
      failing = true;
    }
    if (last) return;
    await sleep(TICK_MS, null, { signal: context.closing }).catch(() => null);
  }
}

export async function sweep({ database, store, now }: Context): Promise<void> {
  const ids = await dueCaseIds(database, now(), LAPSED_AT_ONCE);
  await Promise.all(ids.map((id) => store.write((tx) => lapse(tx, cases.require(tx, id)))));
}
