import { holderOf } from "@/lib/authority/holder";
import type { StateReader } from "@/lib/base/state";
import { shifted } from "@/lib/base/time";
import type { Context } from "../../context";
import { logError } from "../../log";
import { peopleFor } from "../audience";
import { LEASE_MS, retryDelay } from "../deliver";
import { follow, isBehind } from "../follow";
import { stillMatters, type Message } from "../message";
import { claimDeliveries, postpone, remove, type Delivery, type Waiting } from "../outbox";
import { hasDevices, PUSH, standingDevices, type Device } from "./devices";
import { push } from "./send";

type Addressed = Message & { device: string };

const AT_ONCE = 100;

/** Those of the devices that a message is for. None is told of what happened before it was turned on. */
function devicesFor(state: StateReader, devices: Device[], message: Message): Device[] {
  const told = peopleFor(state, message);
  return devices.filter(
    ({ key, time }) => time <= message.timestamp && told.has(holderOf(state, key)?.person.id ?? ""),
  );
}

/** Turns the ledger into pushes, and sends them side by side, so that a slow service delays no other. */
export class Pusher {
  private followed = 0;
  private readonly sending = new Set<Promise<void>>();

  constructor(private readonly context: Context) {}

  /** True means that it should be called again at once. */
  async step(): Promise<boolean> {
    const { context } = this;
    const { database, store, now } = context;
    if (!(await hasDevices(database))) return false;
    if (this.followed < store.tree.size) {
      // A device that is added after this list is read is told of no entry before it.
      const { size } = store.tree;
      const devices = await standingDevices(context);
      const address = (state: StateReader, { id, message }: Delivery<Message>): Delivery<Addressed>[] =>
        devicesFor(state, devices, message).map((device) => ({
          id: `${id}_${device.id}`,
          message: { ...message, device: device.id },
        }));
      this.followed = await follow(context, PUSH, address, size);
    }
    const room = AT_ONCE - this.sending.size;
    const due = await claimDeliveries<Addressed>(database, PUSH, room, now(), shifted(now(), LEASE_MS));
    const devices = due.length > 0 ? await standingDevices(context) : [];
    for (const delivery of due) {
      const sent = this.send(delivery, devices)
        .catch((error: unknown) => logError("pushing", error))
        .finally(() => this.sending.delete(sent));
      this.sending.add(sent);
    }
    return isBehind(context, this.followed);
  }

  async idle(): Promise<void> {
    await Promise.all(this.sending);
  }

  private async send(delivery: Waiting<Addressed>, devices: Device[]): Promise<void> {
    const { database, store, now } = this.context;
    const { message, attempts } = delivery;
    const named = devices.filter(({ id }) => id === message.device);
    const [device] = await store.read((state) =>
      stillMatters(state, message, now()) ? devicesFor(state, named, message) : [],
    );
    const outcome = device && (await push(this.context, device, message));
    if (!outcome || outcome.ok || outcome.gone) return remove(database, PUSH, [delivery]);
    const wait = Math.max(outcome.waitMs ?? 0, retryDelay(attempts, Math.random()));
    await postpone(database, PUSH, [delivery], shifted(now(), wait));
  }
}
