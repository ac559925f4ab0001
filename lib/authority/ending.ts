import type { StateReader } from "@/lib/base/state";
import { may, whoMay } from "@/lib/schema/person";
import { keys, type MotionRecord } from "@/lib/schema/records/people";
import type { EndStatement } from "@/lib/schema/statement";
import type { Someone } from "./routing";
import { whyNotEndWaiver } from "./stopping";

/** Why this person cannot end a waiting motion in this way. The server and the verifier both ask. */
export function whyNotEnd(
  state: StateReader,
  person: Someone,
  { statement, signatures }: MotionRecord,
  how: EndStatement["type"],
): string | undefined {
  if (how === "withdraw")
    return signatures[0]?.by === person.id ? undefined : "Only the person who made a motion can withdraw it.";
  const power = statement.type === "waive" ? "approve" : "govern";
  if (!may(person.kind, power)) return `Declining this motion takes ${whoMay(power)}.`;
  if (statement.type === "waive") return whyNotEndWaiver(state, person, signatures);
  if (statement.type !== "remove-person" && statement.type !== "revoke-key") return undefined;
  // Otherwise a stolen key could keep itself, or an accomplice, in place for good.
  const subject = statement.type === "remove-person" ? statement.person : keys.require(state, statement.key).person;
  return person.kind === "owner" && person.id !== subject
    ? undefined
    : "Removing a person or a key can be declined only by an owner whom it is not about.";
}
