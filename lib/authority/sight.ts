import type { Read } from "@/lib/base/recorder";
import { ONLY, type StateReader } from "@/lib/base/state";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { WorldChange } from "@/lib/schema/change";
import { audiences, cases, hasHiddenCases, hiddenAudiences, type CaseRecord } from "@/lib/schema/records/cases";
import {
  halts,
  permits,
  standingHalts,
  type HaltRecord,
  type PermitRecord,
  type WaiverRecord,
} from "@/lib/schema/records/governance";
import { motions, people, type MotionRecord } from "@/lib/schema/records/people";
import { definitions, pinsOf, runs, type RunRecord } from "@/lib/schema/records/runs";
import { audienceOf } from "@/lib/schema/routing";
import type { MotionStatement } from "@/lib/schema/statement";
import { isHiddenFrom, isInAny, isScoped, looksAfter, ownerOf, whyNot, type Routed, type Someone } from "./routing";

// What a person may see. `casesSeenBy` in server/ithz/case-sight.ts says the same of cases, in SQL.

/** Auditors, security officers and owners do. So does an approver in no group, until a pack hides a case. */
export const seesEverything = (state: StateReader, person: Someone): boolean =>
  !isScoped(person) && (person.kind !== "approver" || !hasHiddenCases.get(state, ONLY));

export const seesAgent = (state: StateReader, person: Someone, agent: string): boolean =>
  looksAfter(person, ownerOf(state, agent));

/** Being in a group shows a member nothing of other people's agents. */
const isAmong = (person: Someone, audience: readonly string[] = []): boolean =>
  person.kind !== "member" && isInAny(person, audience);

/** A case that is sent to a group brings its run along. A role's `seenBy` hides its runs as it does its cases. */
export function seesRun(state: StateReader, person: Someone, { id, agent, role }: RunRecord): boolean {
  if (isAmong(person, audiences.get(state, id))) return true;
  const seenBy = constitutionInForce(state).roles.get(role)?.seenBy;
  const owner = ownerOf(state, agent);
  return isAmong(person, seenBy) || (looksAfter(person, owner) && !isHiddenFrom(person, { seenBy, owner }));
}

export type CaseInSight = Pick<CaseRecord, "run" | "agent" | "routes" | "seenBy" | "escalated">;

export function seesCase(state: StateReader, person: Someone, record: CaseInSight): boolean {
  if (isAmong(person, audienceOf(record))) return true;
  const owner = ownerOf(state, record.agent);
  if (isHiddenFrom(person, { ...record, owner })) return false;
  return looksAfter(person, owner) || isAmong(person, audiences.get(state, record.run));
}

/** An entry, or anything else that names a case or a run. What names neither is for the caller to judge. */
export function seesWithin(
  state: StateReader,
  person: Someone,
  { case: id, run }: { case?: string | null; run?: string | null },
): boolean | undefined {
  const [record, opened] = [id ? cases.get(state, id) : undefined, run ? runs.get(state, run) : undefined];
  if (id) return record !== undefined && seesCase(state, person, record);
  return run ? opened !== undefined && seesRun(state, person, opened) : undefined;
}

/** A halt over a role, a tool or everything can stop anyone's agent, so everyone sees it. */
export function seesHalt(state: StateReader, person: Someone, { scope, case: id, steering }: HaltRecord): boolean {
  if (scope.kind !== "run" && scope.kind !== "agent") return true;
  const run = scope.kind === "run" ? scope.name : steering?.run;
  return seesWithin(state, person, { case: id, run }) ?? seesAgent(state, person, scope.name);
}

export const seesPermit = (state: StateReader, person: Someone, permit: PermitRecord): boolean =>
  seesWithin(state, person, permit) ?? true;

/** Their own, those of the people whom they look after, and those of the people who look after them. */
const isNear = (state: StateReader, person: Someone, signers: readonly string[]): boolean =>
  people.requireAll(state, signers).some((signer) => looksAfter(person, signer) || looksAfter(signer, person));

/** Whether they see the case, run or halt that a motion is about. Undefined where it is about none. */
export function seesSubjectOf(state: StateReader, person: Someone, statement: MotionStatement): boolean | undefined {
  if (statement.type === "waive" || statement.type === "permit") {
    return seesWithin(state, person, { run: statement.run }) !== false && seesWithin(state, person, statement);
  }
  if (statement.type !== "retract") return undefined;
  const halt = halts.get(state, statement.halt);
  return halt !== undefined && seesHalt(state, person, halt);
}

/** Any other kind of motion is governance's own affair, and may name what this person does not see. */
const OPEN_MOTIONS: readonly MotionStatement["type"][] = ["waive", "permit", "amend"];

export function seesMotion(state: StateReader, person: Someone, { statement, signatures }: MotionRecord): boolean {
  const signers = signatures.map(({ by }) => by);
  if (seesEverything(state, person) || signers.includes(person.id)) return true;
  return (
    seesSubjectOf(state, person, statement) ?? (OPEN_MOTIONS.includes(statement.type) && isNear(state, person, signers))
  );
}

export function seesWaiver(state: StateReader, person: Someone, waiver: WaiverRecord): boolean {
  if (waiver.kind !== "signed") return isNear(state, person, [waiver.by]);
  return seesMotion(state, person, motions.require(state, waiver.motion));
}

// Within a case that they see. `withhold.ts` takes out what these answers say.

/** Whether they see all that is kept in the packs' shared worlds, and all that a run remembers of its cases. */
export type Insight = Record<WorldChange["in"], boolean>;

const FULL: Insight = { world: true, run: true };

export function insightInto(state: StateReader, person: Someone, run: string): Insight {
  if (seesEverything(state, person)) return FULL;
  const isOwn = ownerOf(state, runs.require(state, run).agent)?.id === person.id;
  const hidden = hiddenAudiences.get(state, run) ?? [];
  return { world: false, run: isOwn || hidden.every((audience) => isAmong(person, audience)) };
}

/** Whoever may clear a hold signs its decision, so they see all of that. */
export function insightIntoDecision(state: StateReader, person: Someone, held: Routed & { run: string }): Insight {
  const insight = insightInto(state, person, held.run);
  if (insight.world || held.approvals === 0) return insight;
  return !whyNot(state, person, "approve", held) || !whyNot(state, person, "waive", held) ? FULL : insight;
}

/** An agent signs nothing, and is told no more than its owner sees. Anyone may hold a shared key. */
export function insightOfAgent(state: StateReader, agent: string): Insight {
  const owner = ownerOf(state, agent);
  const holders = owner ? [owner] : people.all(state).filter(({ removed }) => !removed);
  return { world: holders.every((person) => seesEverything(state, person)), run: true };
}

/** Whether all that a case read is theirs to see. A kind of record that is not named here is not. */
export function seesReads(state: StateReader, person: Someone, run: string, reads: readonly Read[]): boolean {
  const insight = insightInto(state, person, run);
  const isSeen = (read: Read): boolean => {
    const { scope } = read;
    const [key, value] = "key" in read ? [read.key, read.value] : [undefined, read.keys[0]];
    if (value === undefined || key === run || scope.includes(`:${run}`)) return true;
    if (scope === permits.scope) return (value as PermitRecord[]).every((one) => seesPermit(state, person, one));
    if (scope === standingHalts.scope)
      return (value as { id: string }[]).every(({ id }) => seesHalt(state, person, halts.require(state, id)));
    return scope === definitions.scope || scope.startsWith(pinsOf("").scope);
  };
  return insight.world || (insight.run && reads.every(isSeen));
}
