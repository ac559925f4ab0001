import type { StateReader } from "@/lib/base/state";
import { may, whoMay } from "@/lib/schema/person";
import { keys, type MotionRecord, type PersonRecord } from "@/lib/schema/records/people";
import type { EndStatement } from "@/lib/schema/statement";
import type { Needs } from "./needs";
import { whyNotEndWaiver } from "./stopping";

/** Why this person cannot end a waiting motion in this way. The server and the verifier both ask. */
export function whyNotEnd(
  state: StateReader,
  person: PersonRecord,
  { statement, signatures }: MotionRecord,
  how: EndStatement["type"],
  needs: Needs,
): string | undefined {
  if (how === "withdraw")
    return signatures[0]?.by === person.id ? undefined : "Only the person who made a motion can withdraw it.";
  const power = statement.type === "waive" ? "approve" : "govern";
  if (!may(person.kind, power)) return `Declining this motion takes ${whoMay(power)}.`;
  // Someone whose signature could not count has no say against it either.
  if (statement.type === "waive") return whyNotEndWaiver(state, person, signatures) ?? needs.bars?.(person);
  if (statement.type !== "remove-person" && statement.type !== "revoke-key") return undefined;
  // Otherwise a stolen key could keep itself, or an accomplice, in place for good.
  const subject = statement.type === "remove-person" ? statement.person : keys.require(state, statement.key).person;
  return person.kind === "owner" && person.id !== subject
    ? undefined
    : "Removing a person or a key can be declined only by an owner whom it is not about.";
}
