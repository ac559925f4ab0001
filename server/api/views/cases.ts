import { describeRoutes, routedOf, unmetBy } from "@/lib/authority/routing";
import type { JsonObject } from "@/lib/base/json";
import { changedIn } from "@/lib/client/correction";
import type { CaseSummaryView, CaseView, CorrectionView } from "@/lib/client/views/cases";
import { conclude } from "@/lib/court/conclude";
import type { Decision } from "@/lib/schema/decision";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { escalatedTo, escalationsOf, groupsIn } from "@/lib/schema/routing";
import type { StateReader } from "@/lib/base/state";
import { personRef } from "@/lib/schema/records/people";
import { tokenFor } from "../../broker/capability";
import { approversOf } from "../../broker/clearance";
import { hearingOf } from "../../broker/hearing";
import type { Context } from "../../context";
import { readCaseBlob, unlessErased } from "../../ithz/blobs";
import { changesSummaryOf } from "./changes";
import { whoseOf } from "./people";

export function summaryOf(state: StateReader, { publicUrl }: Context, record: CaseRecord): CaseSummaryView {
  const { id, time, run, role, tool, kind, risk, status, verdict, says, because, rules, approvals, demo, closed } =
    record;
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
    signatures: record.signatures.map(({ by, time, keyKind }) => ({ ...personRef(state, by), time, keyKind })),
    groups: [...new Set([...groupsIn(record.routes), ...escalatedTo(record.routes, record.escalated)])],
    escalations: escalationsOf(record)
      .map(({ after, at, to }) => ({ at, to, done: after <= (record.escalated ?? 0) }))
      .filter(({ at, done }) => done || (status === "held" && at < (record.due ?? at))),
    waitsFor:
      status === "held"
        ? describeRoutes(unmetBy(state, approversOf(state, record), routedOf(state, record)), record.escalated)
        : null,
    expiresAt: record.capability?.state === "redeemed" ? null : record.due,
    capabilityState: record.capability?.state ?? null,
    closed: closed && { ...closed, by: closed.by === null ? null : personRef(state, closed.by) },
    changes: changesSummaryOf(state, record),
  };
}

function courtOf({ court, status }: CaseRecord): CaseSummaryView["court"] {
  if (!court) return null;
  if (!court.hearing) return { state: status === "held" ? "waiting" : "unheard", objections: 0, upheld: 0 };
  const { sound, objections, upheld } = court.hearing;
  return { state: sound ? "heard" : "failed", objections, upheld };
}

export function readSummary(context: Context, record: CaseRecord): Promise<CaseSummaryView> {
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
