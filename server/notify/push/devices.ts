import { ECDH } from "node:crypto";
import { and, eq, inArray } from "drizzle-orm";
import type { KeyHolder } from "@/lib/authority/holder";
import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { Subscription } from "@/lib/client/routes/notifications";
import { keys } from "@/lib/schema/records/people";
import type { Context } from "../../context";
import { hideQuery } from "../../database-errors";
import type { Database } from "../../database/database";
import { devices } from "../../database/schema";
import type { Outcome } from "../post";
import { registerStream, setCursor } from "../progress";
import { requirePushService } from "./services";

export type Device = typeof devices.$inferSelect;

/** All devices share one cursor and one outbox, under this name. */
export const PUSH = "push";
const MOST_DEVICES = 10;

export async function hasDevices({ db }: Database): Promise<boolean> {
  return (await db.select({ id: devices.id }).from(devices).limit(1)).length > 0;
}

export function listDevices({ db }: Database, person?: string): Promise<Device[]> {
  const whose = person === undefined ? undefined : eq(devices.person, person);
  return db.select().from(devices).where(whose).orderBy(devices.time, devices.id);
}

/** Everyone's, once those whose key has been revoked are deleted. Removing a person revokes their keys. */
export async function standingDevices({ database, store }: Context): Promise<Device[]> {
  const all = await listDevices(database);
  const revoked = await store.read((state) =>
    all.filter(({ key }) => keys.get(state, key)?.revoked).map(({ id }) => id),
  );
  if (revoked.length > 0) await database.db.delete(devices).where(inArray(devices.id, revoked));
  return all.filter(({ id }) => !revoked.includes(id));
}

/** A browser has one subscription, which goes to whoever turned it on last. */
export async function addDevice(
  context: Context,
  { person, key }: KeyHolder,
  { endpoint, keys: { p256dh, auth }, label }: Subscription,
): Promise<Device> {
  const { database, store, settings, now } = context;
  requirePushService(endpoint, settings.pushOrigins);
  requirePoint(p256dh);
  const id = sha256(endpoint);
  const standing = await standingDevices(context);
  if (standing.filter((other) => other.person === person.id && other.id !== id).length >= MOST_DEVICES)
    throw new Refusal("conflict", `You have ${MOST_DEVICES} devices already. Remove one first.`);
  if (standing.length === 0) {
    // Nobody has followed the ledger while there was no device.
    await registerStream(database, PUSH, now());
    await setCursor(database, PUSH, store.tree.size, now());
  }
  const { href } = new URL(endpoint);
  const device = {
    id,
    person: person.id,
    key: key.id,
    endpoint: href,
    p256dh,
    auth,
    label,
    time: now(),
    failure: null,
  };
  await database.db
    .insert(devices)
    .values(device)
    .onConflictDoUpdate({ target: devices.id, set: device })
    .catch(hideQuery);
  return device;
}

function requirePoint(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, "prime256v1", "base64url");
  } catch {
    throw new Refusal("bad_request", "keys.p256dh is no public key on the curve P-256.");
  }
}

export async function removeDevice({ db }: Database, person: string, id: string): Promise<void> {
  await db.delete(devices).where(and(eq(devices.id, id), eq(devices.person, person)));
}

export async function noteOutcome(database: Database, { id, person }: Device, outcome: Outcome): Promise<void> {
  if (!outcome.ok && outcome.gone) return removeDevice(database, person, id);
  await database.db
    .update(devices)
    .set({ failure: outcome.ok ? null : outcome.failure })
    .where(eq(devices.id, id));
}
