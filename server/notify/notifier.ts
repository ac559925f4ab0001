import { setImmediate as giveWay, setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context";
import { logError } from "../log";
import { anchor } from "./anchor";
import { deliver, giveUp } from "./deliver";
import { isAnchor, type Destination } from "./destinations";
import { ENTRIES_AT_ONCE, follow } from "./follow";
import { register } from "./progress";

const TICK_MS = 500;
const PRUNE_EVERY_MS = 60_000;

/** Resolves once every destination has a cursor. `stopped` resolves after shutdown, when all work has ended. */
export async function startNotifier(context: Context): Promise<{ stopped: Promise<unknown> }> {
  const { database, store, settings, now } = context;
  // An anchor wants a first checkpoint at once. Nobody wants to hear of old holds.
  const starts = settings.destinations.map((one) => ({ id: one.id, cursor: isAnchor(one) ? 0 : store.tree.size }));
  await register(database, starts, now());
  await giveUp(context);
  return { stopped: Promise.all(settings.destinations.map((destination) => attend(context, destination))) };
}

/** Each destination has its own loop, so a dead one delays no other. No commit waits for any of them. */
async function attend(context: Context, destination: Destination): Promise<void> {
  const { store, closing, now } = context;
  let followed = 0;
  let prunedAt = Date.parse(now());
  let anchoredAt = -Infinity;
  let failing = false;
  while (!closing.aborted) {
    let busy = false;
    try {
      if (isAnchor(destination)) {
        followed = store.tree.size;
        if (Date.parse(now()) - anchoredAt >= context.settings.anchorMinutes * 60_000) {
          await anchor(context, destination.id);
          anchoredAt = Date.parse(now());
        }
      } else if (followed < store.tree.size) followed = await follow(context, destination.id);
      if (Date.parse(now()) - prunedAt >= PRUNE_EVERY_MS) {
        await giveUp(context);
        prunedAt = Date.parse(now());
      }
      busy = (await deliver(context, destination)) || store.tree.size - followed >= ENTRIES_AT_ONCE;
      failing = false;
    } catch (error) {
      if (!failing) logError(`notifying ${destination.id}`, error);
      failing = true;
    }
    await (busy ? giveWay() : sleep(TICK_MS, null, { signal: closing }).catch(() => null));
  }
}
