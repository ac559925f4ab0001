import { sameJson } from "@/lib/base/json";
import { MemoryAppender } from "@/lib/fold/appender";
import { putPack } from "@/lib/fold/constitution";
import { decide } from "@/lib/gate/decide";
import { recordDecision, recordIssue, recordReceipt, spend } from "@/lib/gate/steps";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { ChangedCase, Decision, DecisionSummary } from "@/lib/schema/decision";
import type { Event } from "@/lib/schema/event";
import { proposalIn, type Evidence } from "@/lib/schema/evidence";
import { cases } from "@/lib/schema/records/cases";
import { agents, runs, type AgentRecord } from "@/lib/schema/records/runs";

/** After one of these, a case can no longer run or get a result. */
const ENDINGS = new Set<Event["type"]>([
  "case.closed",
  "capability.completed",
  "capability.failed",
  "capability.expired",
  "capability.revoked",
]);

/** What a run was told and has read is the same under any constitution. */
const UNJUDGED = new Set<Event["type"]>(["run.instructed", "run.observed", "run.flagged"]);

/** One constitution's view of what happened: each case is judged afresh, and runs only if it really did. Nothing halts. */
class Retelling {
  private readonly tx = new MemoryAppender();
  /** The cases that may yet run, or whose result may yet come. */
  private readonly open = new Map<string, Evidence>();

  constructor(sources: readonly string[], keys: readonly AgentRecord[]) {
    const { state } = this.tx;
    sources.forEach((source, seq) => putPack(state, source, { seq, time: "", motion: null }));
    for (const key of keys) agents.set(state, key.id, key);
  }

  take(event: Event, seq: number, now: string): Decision | undefined {
    const { tx, open } = this;
    Object.assign(tx, { seq, now });
    if (event.type === "run.opened" || event.type === "tool.offered" || event.type === "tool.pinned") tx.append(event);
    // A run that began before the stretch of history in hand cannot be judged fairly.
    if (!("run" in event) || event.run === undefined || !runs.get(tx, event.run)) return undefined;
    if (UNJUDGED.has(event.type)) {
      tx.append(event);
    } else if (event.type === "case.decided") {
      const proposal = proposalIn(event.blobs.evidence);
      const judged = decide(constitutionInForce(tx), tx, proposal);
      if (event.status === "allowed" || event.status === "held")
        open.set(event.case, { ...judged.evidence, reads: [] });
      recordDecision(tx, { id: event.case }, judged);
      if (event.redeemed) this.run(event.case, judged.evidence, judged.decision);
      return judged.decision;
    } else if ("case" in event && event.case !== undefined) {
      const proposal = open.get(event.case);
      if (proposal) this.follow(event, event.case, proposal);
      if (ENDINGS.has(event.type)) open.delete(event.case);
    }
    return undefined;
  }

  private run(id: string, { action }: Evidence, { diff }: Decision): void {
    spend(this.tx, recordIssue(this.tx, cases.require(this.tx, id)), diff, action.args);
  }

  private follow(event: Event, id: string, proposal: Evidence): void {
    const { tx } = this;
    if (event.type === "capability.redeemed") {
      this.run(id, proposal, decide(constitutionInForce(tx), tx, proposal).decision);
    } else if (event.type === "capability.completed" || event.type === "capability.failed") {
      const ok = event.type === "capability.completed";
      recordReceipt(tx, id, proposal, { ok, result: event.blobs.result, found: [] });
    }
  }
}

function summaryOf({ status, approvals, findings, court }: Decision): DecisionSummary {
  const rules = findings.filter(({ effect }) => effect !== "note").map(({ rule }) => rule);
  return { status, approvals, rules: [...new Set(rules)], ...(court && { court: true }) };
}

/**
 * Retells history under the packs in force and under a draft. Comparing the two, and not the draft with the record,
 * leaves out what earlier amendments, halts, permits and waivers did: what differs is the draft's doing.
 */
export class Backtest {
  judged = 0;
  private readonly present: Retelling;
  private readonly draft: Retelling;

  constructor(packs: { present: string[]; draft: string[] }, keys: readonly AgentRecord[]) {
    // A pack that says nothing stands for none, since a constitution is made by its first pack.
    const orEmpty = (sources: string[]): string[] => (sources.length > 0 ? sources : ["pack: none"]);
    this.present = new Retelling(orEmpty(packs.present), keys);
    this.draft = new Retelling(orEmpty(packs.draft), keys);
  }

  /** Takes the ledger's events in order. */
  take(event: Event, seq: number, time: string): ChangedCase | undefined {
    const [before, after] = [this.present.take(event, seq, time), this.draft.take(event, seq, time)];
    if (event.type !== "case.decided" || !before || !after) return undefined;
    this.judged++;
    const [from, to] = [summaryOf(before), summaryOf(after)];
    if (from.court === to.court && sameJson([from.status, from.approvals], [to.status, to.approvals])) return undefined;
    return { case: event.case, time, role: event.role, says: event.blobs.decision.says, from, to };
  }
}
