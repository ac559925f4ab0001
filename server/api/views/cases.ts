import { describeRoutes, routedOf, unmetBy, type Someone } from "@/lib/authority/routing";
import { insightIntoDecision, insightOfAgent } from "@/lib/authority/sight";
import { whyVoid } from "@/lib/authority/void";
import { decisionShown } from "@/lib/authority/withhold";
import type { JsonObject } from "@/lib/base/json";
import { changedIn } from "@/lib/client/correction";
import type { CaseSummaryView, CaseView, CorrectionView, FoundCase } from "@/lib/client/views/cases";
import { conclude } from "@/lib/court/conclude";
import { sharedIn } from "@/lib/schema/change";
import type { Decision } from "@/lib/schema/decision";
import { cases, openCases, type CaseRecord } from "@/lib/schema/records/cases";
import { waivers } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";
import { escalatedTo, escalationsOf, groupsIn } from "@/lib/schema/routing";
import type { StateReader } from "@/lib/base/state";
import { personRef } from "@/lib/schema/records/people";
import { stateOf } from "@/lib/schema/case-state";
import { tokenFor } from "../../broker/capability";
import { approversOf } from "../../broker/clearance";
import { hearingOf } from "../../broker/hearing";
import type { Context } from "../../context";
import { readCaseBlob, unlessErased } from "../../ithz/blobs";
import { changesSummaryOf } from "./changes";
import { peopleBehind, whoseOf } from "./people";

export function summaryOf(state: StateReader, { publicUrl }: Context, record: CaseRecord): CaseSummaryView {
  const { id, time, run, role, tool, kind, risk, status, verdict, says, because, rules, approvals, demo, closed } =
    record;
  const signatures = signaturesOf(state, record);
  const signers = signatures.flatMap(({ id, name, ...one }) => (one.void ? [] : [{ id, name }]));
  const unmet = status === "held" ? unmetBy(state, approversOf(state, record), routedOf(state, record)) : [];
  // Two signatures from one group leave another group's still missing.
  const missing = Math.max(0, ...unmet.map((route) => route.approvals ?? 1));
  const signed = Math.min(signers.length, Math.max(0, approvals - missing));
  const closedBy = closed?.by ? personRef(state, closed.by) : null;
  return {
    id,
    time,
    run,
    ...whoseOf(state, runs.require(state, run)),
    role,
    tool,
    kind,
    risk,
    status,
    verdict,
    state: stateOf(record, { signers, signed, waivedBy: waivedByOf(state, record), closedBy }),
    says,
    because,
    rules,
    approvals,
    demo,
    enforced: record.enforced,
    deserved: record.deserved,
    waivers: record.waivers,
    corrects: record.corrects,
    correctedAs: record.correctedAs,
    correctable: record.correctable,
    court: courtOf(record),
    url: `${publicUrl}/cases/${id}`,
    signatures,
    signed,
    groups: [...new Set([...groupsIn(record.routes), ...escalatedTo(record.routes, record.escalated)])],
    escalations: escalationsOf(record)
      .map(({ after, at, to }) => ({ at, to, done: after <= (record.escalated ?? 0) }))
      .filter(({ at, done }) => done || (status === "held" && at < (record.due ?? at))),
    waitsFor: status === "held" ? describeRoutes(unmet, record.escalated) : null,
    expiresAt: record.capability?.state === "redeemed" ? null : record.due,
    capabilityState: record.capability?.state ?? null,
    closed: closed && { ...closed, by: closedBy },
    changes: changesSummaryOf(state, record),
  };
}

/** What happens to a signer after a case has ended changes nothing of it. */
function signaturesOf(state: StateReader, record: CaseRecord): CaseSummaryView["signatures"] {
  const isOpen = record.signatures.length > 0 && openCases.get(state, record.id) !== undefined;
  return record.signatures.map((one) => {
    const { by, time, keyKind } = one;
    const past = one.void && "It no longer counted when the case was cleared.";
    return { ...personRef(state, by), time, keyKind, void: isOpen ? whyVoid(state, record, one) : past };
  });
}

export const waivedByOf = (state: StateReader, record: CaseRecord): FoundCase["waivedBy"] =>
  waivers
    .requireAll(state, record.waivers)
    .map((waiver) => ({ id: waiver.id, kind: waiver.kind, by: peopleBehind(state, waiver) }));

function courtOf({ court, status }: CaseRecord): CaseSummaryView["court"] {
  if (!court) return null;
  if (!court.hearing) return { state: status === "held" ? "waiting" : "unheard", objections: 0, upheld: 0 };
  const { sound, objections, upheld } = court.hearing;
  return { state: sound ? "heard" : "failed", objections, upheld };
}

export async function readSummary(context: Context, record: CaseRecord): Promise<CaseSummaryView> {
  const query = (state: StateReader): CaseSummaryView => summaryOf(state, context, record);
  // A case that asked nobody reads only whose it is, so the usual call costs no query beside its commit.
  const asksNobody = record.approvals === 0 && !record.changes;
  return asksNobody ? context.store.recall(query) : context.store.read(query);
}

const NO_DECISION = { findings: [], diff: { files: [], world: [] }, conditions: [], targets: [] };

/** Without a reader, it is for the case's agent. */
async function shownTo(
  { store }: Context,
  record: CaseRecord,
  decision: Decision,
  reader?: Someone,
): Promise<Decision> {
  if (reader) {
    const insight = await store.read((state) => insightIntoDecision(state, reader, routedOf(state, record)));
    return decisionShown(decision, insight);
  }
  if (sharedIn(decision.diff.world).length === 0) return decision;
  return decisionShown(decision, await store.recall((state) => insightOfAgent(state, record.agent)));
}

export async function caseViewOf(
  context: Context,
  record: CaseRecord,
  { forAgent, reader, decision }: { forAgent: boolean; reader?: Someone; decision?: Decision },
): Promise<CaseView> {
  const whole = decision ?? (await readCaseBlob(context.database, record, "decision").catch(unlessErased))?.value;
  const decided = whole && (await shownTo(context, record, whole, reader));
  const hearing = await hearingOf(context.database, record);
  const { findings, diff, conditions, targets } =
    (decided && hearing ? conclude(decided, hearing) : decided) ?? NO_DECISION;
  const capability = forAgent ? await tokenFor(context.identity, record) : undefined;
  const detail = { findings, effects: decided?.effects, diff, conditions, targets, panel: hearing?.panel, capability };
  const correction = await correctionOf(context, record).catch(unlessErased);
  return Object.assign(await readSummary(context, record), detail, { correction });
}

async function correctionOf(
  { store, database, publicUrl }: Context,
  record: CaseRecord,
): Promise<CorrectionView | undefined> {
  const { correctedAs: id } = record;
  if (id === undefined) return undefined;
  const argsOf = async (of: CaseRecord): Promise<JsonObject> =>
    (await readCaseBlob(database, of, "evidence")).value.action.args;
  const before = await argsOf(record);
  const args = changedIn(before, await argsOf(await store.read((state) => cases.require(state, id))));
  const was = Object.fromEntries(Object.entries(before).filter(([name]) => Object.hasOwn(args, name)));
  return { case: id, url: `${publicUrl}/cases/${id}`, args, was };
}
