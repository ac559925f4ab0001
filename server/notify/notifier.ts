import { setImmediate as giveWay, setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context";
import { logError } from "../log";
import { isAnchor } from "../settings/destinations";
import { checkpointFeed } from "./anchor";
import { deliver, dropOldDeliveries } from "./deliver";
import { atMostEvery } from "./every";
import { interruptionFeed } from "./follow";
import { register, registerStream } from "./progress";
import { PUSH } from "./push/devices";
import { Pusher } from "./push/pusher";
import { Streamer } from "./stream/stream";

const TICK_MS = 500;
const PRUNE_EVERY_MS = 60_000;

/** Resolves once every destination has a cursor. `stopped` resolves after shutdown, when all work has ended. */
export async function startNotifier(context: Context): Promise<{ stopped: Promise<unknown> }> {
  const { database, settings, now } = context;
  const fed = settings.destinations.map((destination) => ({
    destination,
    feed: isAnchor(destination) ? checkpointFeed(context, destination.id) : interruptionFeed(context, destination),
  }));
  const starts = fed.map(({ destination, feed }) => ({ id: destination.id, cursor: feed.start }));
  await register(database, starts, now());
  const prune = atMostEvery(PRUNE_EVERY_MS, now, () => dropOldDeliveries(context));
  await prune();
  for (const { id } of settings.streams) await registerStream(database, id, now());
  const telling = fed.map(({ destination, feed }) =>
    attend(context, destination.id, async () => {
      const isBehind = await feed.advance();
      await prune();
      return (await deliver(context, destination)) || isBehind;
    }),
  );
  const streaming = settings.streams.map((stream) => {
    const streamer = new Streamer(context, stream);
    return attend(context, stream.id, () => streamer.step());
  });
  const pusher = new Pusher(context);
  const pushing = attend(context, PUSH, () => prune().then(() => pusher.step())).then(() => pusher.idle());
  return { stopped: Promise.all([...telling, ...streaming, pushing]) };
}

/**
 * Each destination has its own loop, so a dead one delays no other. No commit waits for any of them.
 * `step` says whether to take the next at once.
 */
async function attend({ closing }: Context, id: string, step: () => Promise<boolean>): Promise<void> {
  let failing = false;
  while (!closing.aborted) {
    let busy = false;
    try {
      busy = await step();
      failing = false;
    } catch (error) {
      if (!failing) logError(`notifying ${id}`, error);
      failing = true;
    }
    await (busy ? giveWay() : sleep(TICK_MS, null, { signal: closing }).catch(() => null));
  }
}
