import { constitutionInForce } from "@/lib/policy/constitution";
import type { Action, Facts } from "@/lib/schema/action";
import { spend } from "@/lib/gate/steps";
import { reconsider } from "@/lib/gate/reconsider";
import { Refusal } from "@/lib/base/errors";
import { believedFacts, type AgentRecord } from "@/lib/schema/records/runs";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import type { Context } from "../context";
import { readDecided } from "../ithz/blobs";
import { findCase, requireAgent } from "../lookup";
import { isActionOf, redactorFor, redactProposal } from "../redact";
import { openToken } from "./capability";
import { flawIn, lapsedClearance } from "./clearance";
import { lapse } from "./lapse";
import { withConfinement } from "../confinement";
import { pinApproved } from "./pin";
import { voidCase } from "@/lib/gate/halts";

type RedeemRequest = Action & { capability: string; facts?: Facts };

/** The answer comes only once the capability is durably spent: a crash can lose an action, and never repeats one. */
export async function redeem(context: Context, agent: AgentRecord, request: RedeemRequest): Promise<CaseRecord> {
  const { store, database, identity } = context;
  const claims = await openToken(identity, request.capability);
  if (claims.sub !== agent.id) throw new Refusal("bad_capability", "This capability was issued to another key.");
  const seen = await store.read((state) => findCase(state, claims.jti, agent));
  const action = { tool: request.tool, args: request.args };
  const sent = believedFacts(agent, request.facts);
  const redacted =
    sent || seen.corrects !== undefined
      ? redactProposal(await redactorFor(context, seen.run), await store.read(constitutionInForce), agent, {
          action,
          facts: await withConfinement(context, agent, sent ?? {}),
        })
      : undefined;
  if (!isActionOf(context, seen, action, redacted?.action ?? action) || claims.action !== seen.action) {
    throw new Refusal("wrong_action", "This capability is for another tool or other arguments.");
  }
  requireUnspent(seen);
  const { evidence, decision } = await readDecided(database, seen);
  const flaw = decision.status === "allowed" ? undefined : await flawIn(context, seen);
  const facts = sent && redacted?.facts;

  return store.write((tx) => {
    requireAgent(tx, agent.id);
    const record = lapse(tx, cases.require(tx, seen.id));
    const refusal = refusalFor(record);
    if (refusal) return refusal;
    const lapsed = lapsedClearance(tx, context.settings, record);
    if (flaw && lapsed === undefined) return flaw;
    const proposal = { ...evidence, forbids: context.settings.forbids };
    const outcome =
      lapsed === undefined ? reconsider(constitutionInForce(tx), tx, proposal, decision, facts) : { void: lapsed };
    if ("diff" in outcome) {
      pinApproved(tx, record, evidence, decision);
      return spend(tx, record, outcome.diff, evidence.action.args);
    }
    voidCase(tx, record, { status: "expired", reason: outcome.void });
    return new Refusal(outcome.halted ? "halted" : "capability_void", `The capability is void. ${outcome.void}`);
  });
}

export function requireUnspent(record: CaseRecord): void {
  const refusal = refusalFor(record);
  if (refusal) throw refusal;
}

function refusalFor({ capability, closed }: CaseRecord): Refusal | undefined {
  switch (capability?.state) {
    case "issued":
      return undefined;
    case undefined:
      return new Refusal("bad_capability", "The case has no capability.");
    case "expired":
      return new Refusal("capability_void", "The capability has expired. Propose the action again.");
    case "revoked":
      return new Refusal("capability_void", `The capability was revoked. ${closed?.reason ?? ""}`);
    case "redeemed":
    case "completed":
    case "failed":
    case "unknown":
      return new Refusal("capability_spent", "The capability has already been spent.");
  }
}
