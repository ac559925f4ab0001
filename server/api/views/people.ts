import { termsOfWaiver } from "@/lib/authority/waiver";
import type { PersonView, Whose } from "@/lib/client/views/people";
import { fingerprintOf } from "@/lib/schema/person";
import { keys, motions, personRef, type PersonRecord } from "@/lib/schema/records/people";
import type { WaiverRecord } from "@/lib/schema/records/governance";
import { agents, projectOf, type RunRecord } from "@/lib/schema/records/runs";
import type { StateReader } from "@/lib/base/state";

type PersonRef = { id: string; name: string };

export function whoseOf(state: StateReader, { agent, cwd }: Pick<RunRecord, "agent" | "cwd">): Whose {
  const { label, owner } = agents.require(state, agent);
  return { agent, agentLabel: label, owner: personRef(state, owner), project: projectOf(cwd) };
}

export function signersOf(state: StateReader, motion: string): PersonRef[] {
  return motions.get(state, motion)?.signatures.map(({ by }) => personRef(state, by)) ?? [];
}

/** A waiver's signers or, for the weaker kind, whoever imported it. */
export function peopleBehind(state: StateReader, waiver: WaiverRecord): PersonRef[] {
  return termsOfWaiver(state, waiver).by.map((id) => personRef(state, id));
}

export function personViewOf(
  state: StateReader,
  { groups = [], regrouped, vouched, namesake, ...person }: PersonRecord,
): PersonView {
  return {
    ...person,
    ...personRef(state, person.id),
    groups,
    sso: vouched !== undefined,
    keys: keys.requireAll(state, person.keys).map(({ id, enrolment, time, revoked }) => {
      const { key, label } = enrolment.statement;
      const credentialId = key.kind === "passkey" ? key.credentialId : null;
      return { id, kind: key.kind, label, fingerprint: fingerprintOf(key), credentialId, time, revoked };
    }),
  };
}
