import { holdMsOf } from "@/lib/constitution/constitution";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { hashAction, type Action, type Facts } from "@/lib/core/action";
import { decide } from "@/lib/core/decide";
import type { Decision } from "@/lib/core/decision";
import { isDestructive } from "@/lib/core/destructive";
import type { Evidence } from "@/lib/core/evidence";
import { scopeKey } from "@/lib/core/halt";
import { randomHex } from "@/lib/encoding/bytes";
import { hashJson, sha256 } from "@/lib/encoding/hash";
import { Refusal } from "@/lib/errors";
import type { CaseRequest } from "@/lib/ledger/event";
import type { Transaction } from "@/lib/ledger/transaction";
import { cases, joinable, requestsOf, standingHalts, type AgentRecord, type CaseRecord } from "@/lib/state/records";
import { issue, tokenFor } from "../broker/capability";
import { collect } from "../broker/collect";
import { lapse } from "../broker/lapse";
import { redeem, requireUnspent, spend } from "../broker/redeem";
import { voidCase } from "../broker/revoke";
import { waive } from "../broker/waive";
import type { Context } from "../context";
import { newId } from "../ids";
import { withinHoldLimit } from "../limits/holds";
import { issueHalt } from "./halts";
import { redact, takeIn } from "./intake";
import { findRun, requireAgent } from "./lookup";

export type ProposalRequest = Action & {
  facts?: Facts;
  justification?: string;
  requestId?: string;
  redeem?: boolean;
  join?: boolean;
  constitution?: string;
};

/** `decision` is there when this request made the case, and `redeemed` when this request spent its capability. */
export type Proposed = { record: CaseRecord; decision?: Decision; redeemed?: boolean };

type NewCase = { id: string; role: string; request: CaseRequest; action: Action; justification?: string };

/** The gate: judges an action and records the case. One that is allowed gets its capability in the same commit. */
export async function propose(
  context: Context,
  agent: AgentRecord,
  run: string,
  body: ProposalRequest,
): Promise<Proposed> {
  if (body.join && body.requestId !== undefined) {
    throw new Refusal("bad_request", "Send join or requestId, not both: each is a way to find an earlier case.");
  }
  const id = newId("case");
  const action = { tool: body.tool, args: body.args };
  // The holder of an untrusted key could claim that any file is new.
  const { proposal, takenUnder } = await takeIn(context, agent, action, agent.untrusted ? {} : (body.facts ?? {}));
  const request = { salt: randomHex(16), requestId: body.requestId === undefined ? null : sha256(body.requestId) };

  const justification = body.justification ? redact(context, body.justification) : undefined;

  const proposed = await context.store.write((tx): Proposed | undefined => {
    requireAgent(tx, agent.id);
    findRun(tx, run, agent);
    const repeated = repeatedCase(tx, run, request, action);
    if (repeated) return { record: repeated };
    const constitution = constitutionInForce(tx);
    if (body.constitution !== undefined && body.constitution !== constitution.hash) {
      throw new Refusal("conflict", "The constitution has been amended. Read the manifest again.");
    }
    if (takenUnder !== constitution.hash) return undefined;

    const { decision, evidence } = decide(constitution, tx, { run, now: tx.now, ...proposal });
    const joined = body.join && decision.status !== "halted" ? joinedCase(tx, evidence, decision) : undefined;
    if (joined) return { record: waive(tx, context.settings, joined) };

    const record = recordCase(tx, { id, role: agent.role, request, action, justification }, evidence, decision);
    if (decision.status !== "allowed") {
      const { settings } = context;
      return { record: withinHoldLimit(tx, settings.limits.holds, waive(tx, settings, record)), decision };
    }
    const issued = issue(tx, context.identity, record);
    return {
      record: body.redeem ? spend(tx, issued, decision.diff, evidence.action.args) : issued,
      decision,
      redeemed: body.redeem,
    };
  });
  // An amendment came between, and may have changed what is redacted or looked up.
  if (!proposed) return propose(context, agent, run, body);
  if (proposed.decision?.court) {
    await context.court.summon(id);
    return resume(context, agent, await context.store.read((state) => cases.require(state, id)), body);
  }
  // A waived case goes through the broker like a signed one, so that the waiver's signatures are verified.
  return proposed.decision && proposed.record.waivers.length === 0
    ? proposed
    : resume(context, agent, proposed.record, body);
}

function repeatedCase(tx: Transaction, run: string, request: CaseRequest, action: Action): CaseRecord | undefined {
  const id = request.requestId === null ? undefined : requestsOf(run).get(tx, request.requestId);
  if (id === undefined) return undefined;
  const record = cases.require(tx, id);
  if (hashAction(action, record.salt) === record.action) return lapse(tx, record);
  throw new Refusal("conflict", "This requestId was already used for another tool or other arguments.");
}

function joinedCase(tx: Transaction, { run, facts }: Evidence, decision: Decision): CaseRecord | undefined {
  const id = joinable.get(tx, `${run}:${decision.digest}`);
  if (id === undefined) return undefined;
  const record = lapse(tx, cases.require(tx, id));
  if (record.due === null) return undefined;
  if (record.facts === hashJson(facts) && decision.status === "held") return record;
  voidCase(tx, record, { status: "expired", reason: "The agent asked again after the facts had changed." });
  return undefined;
}

export function recordCase(
  tx: Transaction,
  { id, role, request, action, justification }: NewCase,
  evidence: Evidence,
  decision: Decision,
): CaseRecord {
  const { run, constitution } = evidence;
  const { kind, risk, status, verdict, approvals, findings } = decision;
  const holdMs = holdMsOf(constitutionInForce(tx).roles.get(role));
  tx.append({
    type: "case.decided",
    ...{ run, case: id, role, kind, risk, status, verdict, approvals, constitution },
    tool: evidence.action.tool,
    enforced: decision.enforced,
    rules: [...new Set(findings.map(({ rule }) => rule))],
    action: hashAction(action, request.salt),
    expiresAt: status === "held" ? tx.after(holdMs) : undefined,
    destructive: isDestructive(decision) ? true : undefined,
    court: decision.court ? true : undefined,
    blobs: { evidence, decision, request, justification },
  });
  findings.forEach(({ scope, rule, message }, index) => {
    if (!scope || standingHalts.get(tx, scopeKey(scope))) return;
    const halt = `${id.replace("case", "halt")}${index.toString(36)}`;
    issueHalt(tx, { halt, scope, run, case: id, blobs: { reason: `${message} (${rule})` } });
  });
  return cases.require(tx, id);
}

/** An earlier case, taken as far as this request asks. */
async function resume(
  context: Context,
  agent: AgentRecord,
  seen: CaseRecord,
  body: ProposalRequest,
): Promise<Proposed> {
  const record = await collect(context, seen);
  if (!body.redeem || record.status !== "allowed") return { record };
  const capability = await tokenFor(context.identity, record);
  if (capability) return { record: await redeem(context, agent, { ...body, capability }), redeemed: true };
  // A repeated request is owed its case. Anyone else who finds the capability gone is told so.
  const spent = record.capability?.state !== "revoked" && record.capability?.state !== "expired";
  if (!spent || body.requestId === undefined) requireUnspent(record);
  return { record };
}
