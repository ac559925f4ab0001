import { randomHex } from "@/lib/base/bytes";
import { HOUR_MS, shifted } from "@/lib/base/time";
import type { Context } from "../context";
import { isAnchor, type Destination } from "../settings/destinations";
import { checkpointDelivery } from "./anchor";
import { isFor } from "./audience";
import { stillMatters, testMessage, type Message } from "./message";
import { nextDeliveries, postpone, prune, remove } from "./outbox";
import { TIMEOUT_MS, type Outcome } from "./post";
import { claim, recordOutcome, release } from "./progress";
import { PACE, send } from "./send";

export const LEASE_MS = 3 * TIMEOUT_MS;
const FIRST_RETRY_MS = 5000;
/** Short, because a hold is soon over. */
const MAX_RETRY_MS = 5 * 60_000;
/** A failing destination gets one request a second, however many deliveries are due. */
const PAUSE_AFTER_FAILURE_MS = 1000;
const GIVE_UP_HOURS = 24;

/** Doubles with each failed attempt. `chance`, from 0 to 1, takes off up to half. */
export function retryDelay(attempts: number, chance: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** attempts, MAX_RETRY_MS) * (1 - chance / 2);
}

/** Makes at most one request. False means that nothing was due, or that it is not this node's turn. */
export async function deliver(context: Context, destination: Destination): Promise<boolean> {
  const { database, now } = context;
  const lease = await claim(database, destination.id, now(), shifted(now(), LEASE_MS));
  if (lease === undefined) return false;
  const pauseMs = await sendNext(context, destination);
  await release(database, destination.id, lease, shifted(now(), pauseMs));
  return true;
}

/** Returns how long to leave the destination alone. A delivery is removed only after it has arrived. */
async function sendNext(context: Context, destination: Destination): Promise<number> {
  const { database, store, now, closing } = context;
  const { id, kind } = destination;
  const waiting = await nextDeliveries<Message>(database, id, PACE[kind].atOnce);
  const settled = await store.read(
    (state) =>
      new Set(
        waiting.filter(({ message }) => !stillMatters(state, message, now()) || !isFor(state, destination, message)),
      ),
  );
  await remove(database, id, [...settled]);
  const [first, ...rest] = waiting.filter((delivery) => !settled.has(delivery));
  if (!first) return 0;

  const deliveries = [first, ...rest];
  const outcome = await send(context, destination, [first, ...rest]);
  // Our own shutdown is not the destination's failure.
  if (!outcome.ok && closing.aborted) return 0;
  if (outcome.ok) await remove(database, id, deliveries);
  else await postpone(database, id, deliveries, shifted(now(), retryDelay(first.attempts, Math.random())));
  await noteOutcome(context, id, outcome);
  return outcome.ok ? PACE[kind].pauseMs : Math.max(outcome.waitMs ?? 0, PAUSE_AFTER_FAILURE_MS);
}

async function noteOutcome({ database, now }: Context, id: string, outcome: Outcome): Promise<void> {
  await recordOutcome(database, id, outcome, now());
  if (!outcome.ok && outcome.gone) await remove(database, id);
}

/** Skips the outbox, since a person is waiting to hear how it went. */
export async function deliverTest(context: Context, destination: Destination, by: string): Promise<Outcome> {
  const delivery = isAnchor(destination)
    ? await checkpointDelivery(context, 0)
    : { id: `msg_${randomHex(16)}`, message: testMessage(by, context.publicUrl, context.now()) };
  const outcome = await send(context, destination, [delivery]);
  await noteOutcome(context, destination.id, outcome);
  return outcome;
}

export function dropOldDeliveries(context: Context): Promise<void> {
  const failure = `Messages were dropped after ${GIVE_UP_HOURS} hours without delivery.`;
  return prune(context.database, shifted(context.now(), -GIVE_UP_HOURS * HOUR_MS), {
    failedAt: context.now(),
    failure,
  });
}
