import { constitutionInForce } from "@/lib/policy/constitution";
import { hashAction, type Action, type Facts } from "@/lib/schema/action";
import { decide } from "@/lib/gate/decide";
import { recordCase, type Judged } from "@/lib/gate/steps";
import type { Decision } from "@/lib/schema/decision";
import { randomHex } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";
import { sameJson } from "@/lib/base/json";
import { Refusal } from "@/lib/base/errors";
import { believedFacts, type AgentRecord } from "@/lib/schema/records/runs";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { issue, requireKey, tokenFor } from "../broker/capability";
import { collect } from "../broker/collect";
import { correctedAway, correctedCase, notAsCorrected, takeUp } from "../broker/corrected";
import { redeem, requireUnspent } from "../broker/redeem";
import { waive } from "../broker/waive";
import type { Context } from "../context";
import { newId } from "../ids";
import { readDecided } from "../ithz/blobs";
import { withinHoldLimit } from "../limits/holds";
import { findRun, requireAgent } from "../lookup";
import { isActionOf, keyedHashOf, redactorOf, tracesIn } from "../redact";
import { recordAccount } from "./account";
import { repeatedCase, joinedCase } from "./earlier-case";
import { takeIn } from "./intake";
import { noteUnderWay } from "./under-way";

type ProposalRequest = Action & {
  facts?: Facts;
  justification?: string;
  said?: string;
  description?: string;
  correctable?: boolean;
  follows?: string;
  requestId?: string;
  redeem?: boolean;
  join?: boolean;
  constitution?: string;
};

/** `decision` is there when this request made the case, and `redeemed` when this request spent its capability. */
type Proposed = { record: CaseRecord; decision?: Decision; redeemed?: boolean };

/** The gate: judges an action and records the case. One that is allowed gets its capability, or spends it, in the same commit. */
export async function propose(
  context: Context,
  agent: AgentRecord,
  run: string,
  body: ProposalRequest,
  again?: { signed?: Judged & { id: string } },
): Promise<Proposed> {
  if (body.join && body.requestId !== undefined) {
    throw new Refusal("bad_request", "Send join or requestId, not both: each is a way to find an earlier case.");
  }
  const { settings } = context;
  const id = newId("case");
  const action = { tool: body.tool, args: body.args };
  const request = { salt: randomHex(16), requestId: body.requestId === undefined ? null : sha256(body.requestId) };
  const known = await context.store[again ? "read" : "recall"]((state) => tracesIn(state, run));
  const redactor = redactorOf(context, known);
  const { proposal, takenUnder } = await takeIn(
    context,
    redactor,
    agent,
    action,
    believedFacts(agent, body.facts) ?? {},
  );
  const justification = body.justification ? redactor.content(body.justification, "") : undefined;
  const { said, description } = body;
  const account = said || description ? redactor.content({ said, description }, "") : undefined;
  const isSame = (record: CaseRecord): boolean => isActionOf(context, record, action, proposal.action);
  const hash =
    proposal.action === action ? hashAction(action, request.salt) : keyedHashOf(context, action, request.salt);

  const proposed = await context.store.write((tx): Proposed | "stale" | { unread: CaseRecord } => {
    requireAgent(tx, agent.id);
    findRun(tx, run, agent);
    const repeated = repeatedCase(tx, run, request, isSame);
    if (repeated) return { record: repeated };
    const constitution = constitutionInForce(tx);
    if (body.constitution !== undefined && body.constitution !== constitution.hash) {
      throw new Refusal("conflict", "The constitution has been amended. Read the manifest again.");
    }
    if (takenUnder !== constitution.hash || !sameJson(tracesIn(tx, run), known)) return "stale";

    const judged = decide(constitution, tx, { run, now: tx.now, ...proposal });
    const { decision, evidence } = judged;
    const corrected = correctedCase(tx, judged, body.follows);
    if (corrected) {
      if (!isSame(corrected)) throw notAsCorrected(tx, corrected);
      if (again?.signed?.id !== corrected.id) return { unread: corrected };
      const taken = takeUp(tx, corrected, again.signed, judged, body.follows !== undefined);
      if (taken && request.requestId !== null)
        tx.append({ type: "case.joined", run, case: taken.id, request: request.requestId });
      if (taken) return { record: taken };
    }
    const rejected = correctedAway(tx, judged);
    if (rejected) return { record: rejected };
    const joined = body.join && decision.status !== "halted" ? joinedCase(tx, evidence, decision) : undefined;
    if (joined) return { record: waive(tx, settings, joined) };

    const [traces, { correctable, redeem }] = [redactor.met, body];
    const made = { id, request, action: hash, justification, traces, correctable, redeem, account };
    const decided = recordCase(tx, made, judged);
    if (decided.redeemed) {
      requireKey(tx, context.identity);
      noteUnderWay(decided, judged);
      return { record: decided, decision, redeemed: true };
    }
    const record = account ? recordAccount(tx, decided, account) : decided;
    if (decision.status !== "allowed") {
      return { record: withinHoldLimit(tx, settings.limits.holds, waive(tx, settings, record)), decision };
    }
    return { record: issue(tx, context.identity, record), decision };
  });

  // An amendment, or a secret that the run has met meanwhile, may have changed what `takeIn` redacts or looks up.
  if (proposed === "stale") return propose(context, agent, run, body, { ...again });
  if ("unread" in proposed) {
    const signed = { id: proposed.unread.id, ...(await readDecided(context.database, proposed.unread)) };
    return propose(context, agent, run, body, { signed });
  }
  const { record, decision } = proposed;
  if (decision?.court) {
    await context.court.summon(id);
    return throughBroker(context, agent, await context.store.read((state) => cases.require(state, id)), body);
  }
  const isEarlierOrWaived = !decision || record.waivers.length > 0;
  return isEarlierOrWaived ? throughBroker(context, agent, record, body) : proposed;
}

/** Collects a case that may have been signed or waived, which verifies its signatures, and redeems it if asked to. */
async function throughBroker(
  context: Context,
  agent: AgentRecord,
  seen: CaseRecord,
  body: ProposalRequest,
): Promise<Proposed> {
  const record = await collect(context, seen);
  if (!body.redeem || record.status !== "allowed") return { record };
  const capability = await tokenFor(context.identity, record);
  if (capability) return { record: await redeem(context, agent, { ...body, capability }), redeemed: true };
  // A request that repeats a spent one gets its case back. Any other is refused, with the reason.
  const spent = record.capability?.state !== "revoked" && record.capability?.state !== "expired";
  if (!spent || body.requestId === undefined) requireUnspent(record);
  return { record };
}
