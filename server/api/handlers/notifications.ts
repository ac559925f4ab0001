import type { DestinationView, DeviceView, notificationRoutes } from "@/lib/client/routes/notifications";
import { Refusal } from "@/lib/base/errors";
import { people } from "@/lib/schema/records/people";
import type { Context } from "../../context";
import { deliverTest } from "../../notify/deliver";
import { testMessage } from "../../notify/message";
import { backlogOf } from "../../notify/outbox";
import { progressOf } from "../../notify/progress";
import { addDevice, listDevices, removeDevice, type Device } from "../../notify/push/devices";
import { push } from "../../notify/push/send";
import type { Destination } from "../../settings/destinations";
import type { Handlers } from "../handler";

async function viewOf({ database, store }: Context, destination: Destination): Promise<DestinationView> {
  const { id, kind, host } = destination;
  const present = await store.read((state) => people.all(state).filter(({ removed }) => !removed));
  const groups = (destination.kind === "slack" ? destination.groups : undefined)?.map((name) => ({
    name,
    people: present.filter((person) => person.groups?.includes(name)).length,
  }));
  const { gone, succeededAt, failedAt, failure } = await progressOf(database, id);
  const lastFailure = failedAt === null || failure === null ? null : { time: failedAt, reason: failure };
  return {
    id,
    kind,
    host,
    groups,
    gone,
    backlog: await backlogOf(database, id),
    lastSuccess: succeededAt,
    lastFailure,
  };
}

const deviceViewOf = ({ id, label, time, failure }: Device): DeviceView => ({ id, label, time, failure });

export const notificationHandlers: Handlers<typeof notificationRoutes> = {
  listDevices: async ({ context, session }) => ({
    devices: (await listDevices(context.database, session.person.id)).map(deviceViewOf),
    serverKey: context.identity.key.vapid.publicKey,
  }),

  addDevice: async ({ context, session, body }) => deviceViewOf(await addDevice(context, session, body)),

  async testDevice({ context, session: { person }, id }) {
    const device = (await listDevices(context.database, person.id)).find((one) => one.id === id);
    if (!device) throw new Refusal("not_found", "You have no such device.");
    const outcome = await push(context, device, testMessage(person.name, context.publicUrl, context.now()));
    return { failure: outcome.ok ? null : outcome.failure };
  },

  async removeDevice({ context, session, id }) {
    await removeDevice(context.database, session.person.id, id);
    return { ok: true };
  },

  listDestinations: async ({ context }) => ({
    destinations: await Promise.all(context.settings.destinations.map((one) => viewOf(context, one))),
  }),

  async testDestination({ context, session, id }) {
    const destination = context.settings.destinations.find((one) => one.id === id);
    if (!destination) throw new Refusal("not_found", "There is no such destination.");
    const outcome = await deliverTest(context, destination, session.person.name);
    return { failure: outcome.ok ? null : outcome.failure };
  },
};
