import type { StateReader } from "@/lib/base/state";
import { count, names } from "@/lib/base/text";
import { keyIdOf } from "@/lib/schema/person";
import { cases, type CaseRecord, type Hold } from "@/lib/schema/records/cases";
import type { WaiverRecord } from "@/lib/schema/records/governance";
import { keys, people, personRef } from "@/lib/schema/records/people";
import { peopleSigning } from "./holder";
import { isInAny, routedOf, whyNot, type Routed } from "./routing";
import { termsOfWaiver } from "./waiver";

// Signatures that were good when they were made, and count for nothing now.

/** Why a signature on a case no longer counts, if it does not. */
export function whyVoid(
  state: StateReader,
  record: CaseRecord,
  { by, signed, escalated = 0 }: CaseRecord["signatures"][number],
): string | undefined {
  return whyApprovalVoid(state, routedOf(state, record), { by, key: keyIdOf(signed.signature), escalated });
}

/** Who approved, with which key if a bundle shows that, and how far the hold had escalated by then. */
export type Approval = { by: string; key: string | undefined; escalated: number };

export function whyApprovalVoid(
  state: StateReader,
  held: Routed,
  { by, key, escalated }: Approval,
): string | undefined {
  const person = people.require(state, by);
  if (person.removed) return "Its signer has been removed.";
  if (key !== undefined && keys.get(state, key)?.revoked) return "The key that made it has been revoked.";
  if (person.lapsed) return "The identity provider no longer vouches for its signer.";
  const signer = { ...person, escalated };
  return whyNot(state, signer, "approve", held) && "Its signer may no longer clear this case.";
}

/** What a waiver has lost with its signers, in words. `isVoid` where it can lift no hold any more. */
export function lossOf(state: StateReader, waiver: WaiverRecord): { says: string; isVoid: boolean } | undefined {
  const terms = termsOfWaiver(state, waiver);
  if (terms.signatures.length === 0) return undefined;
  const standing = peopleSigning(state, terms.signatures);
  const origin = terms.case ? cases.get(state, terms.case)?.holding?.holds : undefined;
  const holds: Pick<Hold, "approvals" | "approvers" | "waivedBy">[] = origin?.length ? origin : [{}];
  const counted = holds.map(({ approvals = 1, approvers, waivedBy = approvers }) => ({
    approvals,
    signers: standing.filter((person) => !waivedBy || isInAny(person, waivedBy)),
  }));
  const counting = new Set(counted.flatMap(({ signers }) => signers.map(({ id }) => id)));
  const lost = [...new Set(terms.by)].filter((id) => !counting.has(id)).map((id) => personRef(state, id));
  if (lost.length === 0) return undefined;
  const isVoid = counted.every(({ approvals, signers }) => signers.length < approvals);
  const left = isVoid ? "nothing" : `no hold that needs more than ${count(counting.size, "signature")}`;
  return { says: `What ${names(lost)} signed no longer counts, so it lifts ${left}.`, isVoid };
}
