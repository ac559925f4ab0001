import type { CaseSummaryView, CaseView, HaltView, PersonView, RunView } from "@/lib/client/views";
import { conclude } from "@/lib/core/conclude";
import type { Decision } from "@/lib/core/decision";
import { fingerprintOf } from "@/lib/people/key";
import {
  keys,
  motions,
  people,
  type CaseRecord,
  type HaltRecord,
  type PersonRecord,
  type RunRecord,
  type WaiverRecord,
} from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import { tokenFor } from "../broker/capability";
import type { Context } from "../context";
import { hearingOf } from "../court/hearings";
import { readCaseBlob, unlessErased } from "../ithz/entries";

// Records as the API shows them.

export function personRef(state: StateReader, id: string): { id: string; name: string } {
  return { id, name: people.get(state, id)?.name ?? id };
}

export function signersOf(state: StateReader, motion: string): { id: string; name: string }[] {
  return motions.get(state, motion)?.signatures.map(({ by, name }) => ({ id: by, name })) ?? [];
}

/** A waiver's signers or, for the weaker kind, whoever imported it. */
export function peopleBehind(state: StateReader, waiver: WaiverRecord): { id: string; name: string }[] {
  return waiver.kind === "signed" ? signersOf(state, waiver.motion) : [personRef(state, waiver.by)];
}

export function summaryOf(state: StateReader, { publicUrl }: Context, record: CaseRecord): CaseSummaryView {
  const { id, time, run, role, tool, kind, risk, status, verdict, says, because, rules, approvals, demo, closed } =
    record;
  return {
    id,
    ...{ time, run, role, tool, kind, risk, status, verdict, says, because, rules, approvals, demo },
    enforced: record.enforced,
    deserved: record.deserved,
    waivers: record.waivers,
    court: courtOf(record),
    url: `${publicUrl}/cases/${id}`,
    signatures: record.signatures.map(({ by, name, time, keyKind }) => ({ id: by, name, time, keyKind })),
    expiresAt: record.capability?.state === "redeemed" ? null : record.due,
    capabilityState: record.capability?.state ?? null,
    closed: closed && { ...closed, by: closed.by === null ? null : personRef(state, closed.by) },
  };
}

function courtOf({ court, status }: CaseRecord): CaseSummaryView["court"] {
  if (!court) return null;
  if (!court.hearing) return { state: status === "held" ? "waiting" : "unheard", objections: 0, upheld: 0 };
  const { sound, objections, upheld } = court.hearing;
  return { state: sound ? "heard" : "failed", objections, upheld };
}

export function summarise(context: Context, record: CaseRecord): Promise<CaseSummaryView> {
  return context.store.read((state) => summaryOf(state, context, record));
}

const NO_DECISION = { findings: [], diff: { files: [], world: [] }, conditions: [], targets: [] };

export async function caseViewOf(
  context: Context,
  record: CaseRecord,
  { forAgent, decision }: { forAgent: boolean; decision?: Decision },
): Promise<CaseView> {
  const decided = decision ?? (await readCaseBlob(context.database, record, "decision").catch(unlessErased))?.value;
  const hearing = await hearingOf(context.database, record);
  const { findings, diff, conditions, targets } =
    (decided && hearing ? conclude(decided, hearing) : decided) ?? NO_DECISION;
  const capability = forAgent ? await tokenFor(context.identity, record) : undefined;
  const { id, ...summary } = await summarise(context, record);
  return {
    id,
    ...summary,
    findings,
    diff,
    conditions,
    targets,
    panel: hearing?.panel,
    capability,
  };
}

export function runViewOf({ id, role, agent, via, cwd, time, erased }: RunRecord): RunView {
  return { id, role, agent, via, cwd, time, erased };
}

export function haltViewOf(state: StateReader, halt: HaltRecord): HaltView {
  const { by, retracted, steering } = halt;
  return {
    ...halt,
    steering: steering && {
      run: steering.run,
      passages: steering.flags.map(({ passage }) => ({ ...passage, seq: steering.seq })),
    },
    by: by === null ? null : personRef(state, by),
    retracted: retracted && { ...retracted, by: retracted.by.map((id) => personRef(state, id)) },
  };
}

export function personViewOf(state: StateReader, person: PersonRecord): PersonView {
  return {
    ...person,
    keys: keys.requireAll(state, person.keys).map(({ id, enrolment, time, revoked }) => {
      const { key, label } = enrolment.statement;
      const credentialId = key.kind === "passkey" ? key.credentialId : null;
      return { id, kind: key.kind, label, fingerprint: fingerprintOf(key), credentialId, time, revoked };
    }),
  };
}
