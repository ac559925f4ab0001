import { Refusal } from "@/lib/base/errors";
import type { StateReader } from "@/lib/base/state";
import { keyIdOf, KIND_NAMES, may, whoMay, type Power } from "@/lib/schema/person";
import {
  invitations,
  keys,
  motions,
  people,
  type InvitationRecord,
  type KeyRecord,
  type PersonRecord,
} from "@/lib/schema/records/people";
import type { Signed } from "@/lib/schema/statement";

export type KeyHolder = { key: KeyRecord; person: PersonRecord };

/** Nothing for a key that is unknown or revoked, or whose holder has lapsed. */
export function holderOf(state: StateReader, keyId: string): KeyHolder | undefined {
  const key = keys.get(state, keyId);
  const holder = key && !key.revoked ? { key, person: people.require(state, key.person) } : undefined;
  return holder?.person.lapsed ? undefined : holder;
}

/** Someone who has lapsed still has their keys. So an outage leaves nobody as the only one who could sign. */
export const hasKey = (state: StateReader, person: PersonRecord): boolean =>
  keys.requireAll(state, person.keys).some(({ revoked }) => !revoked);

/** Those who made these signatures with keys that still stand, each once. */
export function peopleSigning(state: StateReader, signed: readonly Pick<Signed, "signature">[]): PersonRecord[] {
  const holders = signed.flatMap(({ signature }) => holderOf(state, keyIdOf(signature)) ?? []);
  return [...new Map(holders.map(({ person }) => [person.id, person])).values()];
}

export function requireKeyHolder(state: StateReader, keyId: string): KeyHolder {
  const holder = holderOf(state, keyId);
  if (holder) return holder;
  if (keys.get(state, keyId)?.revoked === false) {
    const remedy = "Use single sign-on in a browser, and your keys and agents will work again.";
    throw new Refusal("unauthenticated", `Your company's provider has not vouched for you lately. ${remedy}`);
  }
  throw new Refusal("bad_signature", "This key is not enrolled here, or has been revoked.");
}

export const requireSigner = (state: StateReader, signed: Signed): KeyHolder =>
  requireKeyHolder(state, keyIdOf(signed.signature));

export function requirePower({ kind }: PersonRecord, power: Power): void {
  if (!may(kind, power))
    throw new Refusal("forbidden", `This takes ${whoMay(power)}, and you are ${KIND_NAMES[kind]}.`);
}

export function requirePasskey({ signature }: Signed): void {
  if (signature.kind !== "passkey")
    throw new Refusal("forbidden", "A pack in force lets only passkeys sign this. Sign it in a browser.");
}

/** Carried, unused and in time. An invitation dies with any key that signed it. */
export function liveInvitation(state: StateReader, publicKey: string, now: string): InvitationRecord | undefined {
  const invitation = invitations.get(state, publicKey);
  if (!invitation || invitation.expiresAt <= now) return undefined;
  const { signatures } = motions.require(state, invitation.motion);
  return signatures.every(({ signature }) => holderOf(state, keyIdOf(signature))) ? invitation : undefined;
}

/** Refuses with the reason, where there is one. */
export function forbid(why: string | undefined): void {
  if (why !== undefined) throw new Refusal("forbidden", why);
}
