import type { StateReader } from "@/lib/base/state";
import { hashEntry } from "@/lib/log/entry";
import { cases } from "@/lib/schema/records/cases";
import type { Context } from "../context";
import { listInterruptions } from "../ithz/interruptions";
import type { Destination } from "../settings/destinations";
import { isFor } from "./audience";
import { isNews, messageAbout, stillMatters, type Message } from "./message";
import { fill, type Delivery, type Feed } from "./outbox";
import { progressOf } from "./progress";

/** Few enough that the embedded database, which shares the gate's thread, is soon free again. */
const ENTRIES_AT_ONCE = 500;

export const isBehind = ({ store }: Context, followed: number): boolean =>
  store.tree.size - followed >= ENTRIES_AT_ONCE;

/** The deliveries that one message comes to. */
type Address = (state: StateReader, delivery: Delivery<Message>) => Delivery<Message>[];

/** Holds and halts. It starts at the ledger's end, since nobody wants to hear of old ones. */
export function interruptionFeed(context: Context, destination: Destination): Feed {
  const { store } = context;
  const address: Address = (state, delivery) => (isFor(state, destination, delivery.message) ? [delivery] : []);
  let followed = 0;
  return {
    start: store.tree.size,
    async advance() {
      if (followed < store.tree.size) followed = await follow(context, destination.id, address);
      return isBehind(context, followed);
    },
  };
}

/** Turns the next stretch of the ledger into deliveries for one destination, and says how far it has got. */
export async function follow(
  context: Context,
  destination: string,
  address: Address,
  size = context.store.tree.size,
): Promise<number> {
  const { database, store, publicUrl, now } = context;
  const from = (await progressOf(database, destination)).cursor;
  const to = Math.min(size, from + ENTRIES_AT_ONCE);
  if (to <= from) return from;
  const entries = await listInterruptions(database, from, to);
  const deliveries = await store.read((state) => {
    // Asking for every record before needing any fetches them in one query.
    cases.requireAll(
      state,
      entries.flatMap((entry) => entry.case ?? []),
    );
    return entries
      .filter((entry) => isNews(state, entry))
      .map((entry) => ({ id: `msg_${hashEntry(entry).slice(0, 32)}`, message: messageAbout(state, entry, publicUrl) }))
      .filter(({ message }) => stillMatters(state, message, now()))
      .flatMap((delivery) => address(state, delivery));
  });
  // A node that got in first may have read less of the ledger.
  return (await fill(database, destination, { from, to }, deliveries))
    ? to
    : follow(context, destination, address, size);
}
