import { Refusal } from "@/lib/base/errors";
import { ONLY, type StateReader } from "@/lib/base/state";
import { people } from "@/lib/schema/records/people";
import { legalHolds, retention } from "@/lib/schema/records/retention";
import { describeLegalHold, type LegalHoldScope } from "@/lib/schema/retention";
import type { MotionOf } from "@/lib/schema/statement";
import { findCase, findRun } from "../lookup";

export const legalHoldInWords = (state: StateReader, scope: LegalHoldScope): string =>
  describeLegalHold(scope, (person) => people.require(state, person).name);

export function checkRetentionMotion(
  state: StateReader,
  statement: MotionOf<"set-retention" | "place-legal-hold" | "release-legal-hold">,
): void {
  if (statement.type === "place-legal-hold") requireReal(state, statement.scope);
  if (statement.type === "set-retention" && statement.days === null && !retention.get(state, ONLY))
    throw new Refusal("conflict", "No retention policy is in force.");
  if (statement.type === "release-legal-hold" && !legalHolds.get(state, statement.hold))
    throw new Refusal("not_found", "There is no such legal hold, or it has been released.");
}

/** A hold on a misspelt name would keep nothing while its signer believed that it did. */
function requireReal(state: StateReader, scope: LegalHoldScope): void {
  if (scope.kind === "run") findRun(state, scope.run);
  if (scope.kind === "case" && findCase(state, scope.case).run !== scope.run)
    throw new Refusal("bad_request", "That case is in another run.");
  // Someone who has left is the usual subject.
  if (scope.kind === "person" && !people.get(state, scope.person))
    throw new Refusal("not_found", "There is no such person.");
  if (scope.kind === "period" && Date.parse(scope.from) >= Date.parse(scope.to))
    throw new Refusal("bad_request", "The period must end after it begins.");
}
