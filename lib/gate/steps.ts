import { withTestDataQuoted } from "@/lib/analysis/scan/test-data";
import type { Json, JsonObject } from "@/lib/base/json";
import { CAPABILITY_MS, RECEIPT_MS } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";
import type { Appender } from "@/lib/fold/appender";
import { hashBlob } from "@/lib/log/entry";
import { constitutionInForce, holdMsOf } from "@/lib/policy/constitution";
import type { Account } from "@/lib/schema/account";
import { countsOf, type ActualChanges } from "@/lib/schema/actual-changes";
import { committedOf, sharedBy } from "@/lib/schema/call";
import type { Diff, WorldChange } from "@/lib/schema/change";
import { isContained } from "@/lib/schema/containment";
import { isDestructive, kindsDoneBy, routesFor, type Decision } from "@/lib/schema/decision";
import type { CaseRequest, EventOf } from "@/lib/schema/event";
import type { Evidence } from "@/lib/schema/evidence";
import type { Flag } from "@/lib/schema/origin";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import type { Trace } from "@/lib/schema/records/memory";
import { runs, type RunRecord } from "@/lib/schema/records/runs";
import { answerSteering, haltFor } from "./halts";
import { giveBack, learnedFrom, writtenIn } from "./outcome";

// The steps of a run, for the server and for a replay alike. Whether a step may be taken is the caller's concern, and
// so is the slow work before it: redacting a text, and scanning it for the steering that is `found`.

export type Judged = { decision: Decision; evidence: Evidence };

export function recordOpening(
  tx: Appender,
  opened: Omit<EventOf<"run.opened">, "type">,
  found: readonly Flag[] = [],
): RunRecord {
  tx.append({ type: "run.opened", ...opened });
  const run = runs.require(tx, opened.run);
  answerSteering(tx, run, found);
  return run;
}

export function recordInstruction(
  tx: Appender,
  run: RunRecord,
  text: string,
  found: readonly Flag[] = [],
  traces?: Trace[],
): void {
  tx.append({ type: "run.instructed", run: run.id, tier: run.untrusted ? 6 : 2, blobs: { text, traces } });
  answerSteering(tx, run, found);
}

export function recordObservation(
  tx: Appender,
  run: RunRecord,
  read: { text: string; source: string; traces?: Trace[] },
  found: readonly Flag[],
): void {
  tx.append({ type: "run.observed", run: run.id, tier: 6, blobs: read });
  answerSteering(tx, run, found);
}

/** `action` is the hash of the action as it was sent. A case that no request made has neither. */
type NewCase = {
  id: string;
  request?: CaseRequest;
  action?: string;
  justification?: string;
  traces?: Trace[];
  correctable?: boolean;
  /** If it is allowed, the same entry redeems it, and then holds its `account` too. */
  redeem?: boolean;
  account?: Account;
};

const NO_REQUEST: CaseRequest = { salt: "", requestId: null };

/** Appends a decided case, and the halts that its findings call for. */
export function recordCase(tx: Appender, made: NewCase, judged: Judged): CaseRecord {
  haltFor(tx, recordDecision(tx, made, judged), judged.decision);
  return cases.require(tx, made.id);
}

/** The case alone, with no halt. */
export function recordDecision(
  tx: Appender,
  { id, request = NO_REQUEST, action = "", justification, traces, correctable, redeem, account }: NewCase,
  { evidence, decision }: Judged,
): CaseRecord {
  const { run, constitution } = evidence;
  const { role } = runs.require(tx, run);
  const { kind, risk, status, verdict, approvals, findings } = decision;
  const { tool, args } = evidence.action;
  const server = evidence.facts.mcp?.server;
  const spent = redeem && status === "allowed";
  const spending = spent && { account, written: writtenIn(constitutionInForce(tx), { role, tool, server }, args) };
  const shared = spent ? sharedBy(decision, request.salt) : undefined;
  tx.append({
    type: "case.decided",
    run,
    case: id,
    role,
    kind,
    risk,
    status,
    verdict,
    approvals,
    routes: routesFor(decision),
    seenBy: decision.seenBy,
    constitution,
    tool,
    server,
    enforced: decision.enforced,
    rules: [...new Set(findings.map(({ rule }) => rule))],
    action,
    expiresAt: status === "held" ? shifted(tx.now, holdMsOf(constitutionInForce(tx).roles.get(role))) : undefined,
    destructive: isDestructive(decision) ? true : undefined,
    does: kindsDoneBy(decision),
    contained: (status === "allowed" || status === "held") && isContained(decision) ? true : undefined,
    court: decision.court ? true : undefined,
    correctable: correctable && status === "held" ? true : undefined,
    corrects: evidence.correction?.case,
    heldSince: evidence.correction?.heldSince,
    redeemed: spent ? true : undefined,
    shared: shared && hashBlob(shared),
    blobs: { evidence, decision, request, justification, traces, ...spending },
  });
  return cases.require(tx, id);
}

/** Issues a case's capability. With no `macOf`, no server would give a token for it. */
export function recordIssue(tx: Appender, { id, run }: CaseRecord, macOf?: (expiresAt: string) => string): CaseRecord {
  const expiresAt = shifted(tx.now, CAPABILITY_MS);
  tx.append({ type: "capability.issued", run, case: id, expiresAt, mac: macOf?.(expiresAt) ?? "" });
  return cases.require(tx, id);
}

/** Spends the capability, and commits what the action changes. */
export function spend(tx: Appender, record: CaseRecord, judged: Diff, args: JsonObject): CaseRecord {
  const { id, run } = record;
  const redemption = { diff: committedOf(judged), written: writtenIn(constitutionInForce(tx), record, args) };
  const blobs = (redemption.diff ?? redemption.written) && redemption;
  tx.append({ type: "capability.redeemed", run, case: id, expiresAt: shifted(tx.now, RECEIPT_MS), blobs });
  return cases.require(tx, id);
}

type Outcome = {
  ok: boolean;
  result: Json;
  found: readonly Flag[];
  traces?: Trace[];
  /** What really changed in files, where they were watched. */
  changes?: ActualChanges;
  /** What a failure gives back, where it was witnessed. Anyone else could claim one to win back a spent limit. */
  applied?: readonly WorldChange[];
  /** For what the world learns from the result. */
  redact?: (learned: WorldChange[]) => WorldChange[];
};

/** Takes a redeemed call's result. Returns what the world learned from it. */
export function recordReceipt(
  tx: Appender,
  id: string,
  proposal: Evidence,
  { ok, result, found, traces, changes, applied, redact = (learned) => learned }: Outcome,
): WorldChange[] {
  const run = runs.require(tx, proposal.run);
  const constitution = constitutionInForce(tx);
  const on = { run: run.id, case: id, changed: changes && countsOf(changes) };
  const isBelieved = ok && !run.untrusted;
  const learned = isBelieved ? redact(learnedFrom(constitution, tx, proposal, result)) : [];
  if (ok) {
    const blobs = { result, learned: unlessEmpty(learned), answering: proposal.analysis?.answering, changes, traces };
    tx.append({ ...on, type: "capability.completed", blobs });
  } else {
    const undo = applied && unlessEmpty(giveBack(constitution, tx, proposal, applied));
    tx.append({ ...on, type: "capability.failed", blobs: { result, undo, changes, traces } });
  }
  answerSteering(tx, run, withTestDataQuoted(found, proposal.analysis?.effects ?? [], run.cwd));
  return learned;
}

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
