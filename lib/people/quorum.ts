import { Refusal } from "@/lib/errors";
import { MOTION_MS } from "@/lib/limits";
import type { MotionRecord, PersonRecord } from "@/lib/state/records/people";
import type { StateReader } from "@/lib/state/state";
import { holderOf, requirePasskey, requirePower } from "./holder";
import { keyIdOf } from "./key";
import { may } from "./kind";
import type { Needs } from "./needs";
import type { Signed } from "./signature";

/** Refuses a signature on a motion from someone who has no say in it. */
export function requireSay(person: PersonRecord, signed: Signed, needs: Needs, isFirst: boolean): void {
  if (needs.concerns === person.id) return;
  if (needs.needed === Infinity) throw new Refusal("forbidden", "People add only their own keys.");
  requirePower(person, isFirst ? needs.power : (needs.counts ?? "govern"));
  if (needs.passkeys) requirePasskey(signed);
}

export const hasLapsed = (motion: MotionRecord, now: string): boolean =>
  Date.parse(now) - Date.parse(motion.time) > MOTION_MS;

/** Each person once, and only by a key that still stands. */
export function signersOf(state: StateReader, { signatures }: MotionRecord): PersonRecord[] {
  const holders = signatures.flatMap(({ signature }) => holderOf(state, keyIdOf(signature)) ?? []);
  return [...new Map(holders.map(({ person }) => [person.id, person])).values()];
}

export function missingFrom(state: StateReader, motion: MotionRecord, needs: Needs): number {
  const signers = signersOf(state, motion);
  if (signers.some(({ id }) => id === needs.concerns)) return 0;
  const lacksOwner = needs.needsOwner === true && !signers.some(({ kind }) => kind === "owner");
  return Math.max(
    needs.needed - signers.filter(({ kind }) => may(kind, needs.counts ?? "govern")).length,
    lacksOwner ? 1 : 0,
  );
}
