import { setImmediate as giveWay, setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context";
import { logError } from "../log";
import { deliver, giveUp } from "./deliver";
import type { Destination } from "./destinations";
import { ENTRIES_AT_ONCE, follow } from "./follow";
import { register } from "./progress";

const TICK_MS = 500;
const PRUNE_EVERY_MS = 60_000;

/** Resolves once every destination has a cursor. `stopped` resolves after shutdown, when all work has ended. */
export async function startNotifier(context: Context): Promise<{ stopped: Promise<unknown> }> {
  const { database, store, settings, now } = context;
  const ids = settings.destinations.map(({ id }) => id);
  await register(database, ids, store.tree.size, now());
  await giveUp(context);
  return { stopped: Promise.all(settings.destinations.map((destination) => attend(context, destination))) };
}

/** Each destination has its own loop, so a dead one delays no other. No commit waits for any of them. */
async function attend(context: Context, destination: Destination): Promise<void> {
  const { store, closing, now } = context;
  let followed = 0;
  let prunedAt = Date.parse(now());
  let failing = false;
  while (!closing.aborted) {
    let busy = false;
    try {
      if (followed < store.tree.size) followed = await follow(context, destination.id);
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
