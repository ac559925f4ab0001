import type { StateReader } from "@/lib/base/state";
import type { WaiverRecord } from "@/lib/schema/records/governance";
import { motions, people } from "@/lib/schema/records/people";
import { isScoped, looksAfter, ownerOf, whyNotReject, type Routed, type Someone } from "./routing";

// Who may halt and revoke. Neither takes a signature, so the server and the verifier both ask here.

const UNSCOPED = "an approver in no group, a security officer or an owner";

/** With no agent, it is about a role, a tool, a permit or everything. */
export function whyNotStop(state: StateReader, person: Someone, agent: string | undefined): string | undefined {
  if (!isScoped(person)) return undefined;
  if (agent === undefined) return `This bears on every team, so it takes ${UNSCOPED}.`;
  return looksAfter(person, ownerOf(state, agent)) ? undefined : "This is not an agent that you look after.";
}

/** Whoever could have rejected a case may also take back its approval. */
export const whyNotVoid = (state: StateReader, person: Someone, held: Routed): string | undefined =>
  looksAfter(person, held.owner) ? undefined : whyNotReject(state, person, held);

export function whyNotRevokeWaiver(state: StateReader, person: Someone, waiver: WaiverRecord): string | undefined {
  if (!isScoped(person)) return undefined;
  return whyNotEndWaiver(
    state,
    person,
    waiver.kind === "signed" ? motions.require(state, waiver.motion).signatures : [],
  );
}

/** By its signatures, whether it is in force or still waits. */
export function whyNotEndWaiver(
  state: StateReader,
  person: Someone,
  signatures: readonly { by: string }[],
): string | undefined {
  if (!isScoped(person)) return undefined;
  const ids = signatures.map(({ by }) => by);
  const isTeams = (signer: Someone): boolean => isScoped(signer) && looksAfter(person, signer);
  return people.requireAll(state, ids).some(isTeams)
    ? undefined
    : `Neither you nor anyone whom you look after signed this waiver, so it takes ${UNSCOPED}.`;
}
