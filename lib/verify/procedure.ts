import { whyApprovalVoid } from "@/lib/authority/void";
import { CAPABILITY_MS, COLLECT_MS } from "@/lib/base/limits";
import type { State } from "@/lib/base/state";
import type { Entry } from "@/lib/log/entry";
import { valuesWritten } from "@/lib/schema/containment";
import { covers, scopeKey, scopesOver, stops, type HaltSubject } from "@/lib/schema/halt";
import { keyIdOf } from "@/lib/schema/person";
import { standingHalts } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import { checkChanges } from "./changes";
import { Corrections } from "./corrections";
import {
  checkAct,
  checkHearing,
  drawOn,
  escalate,
  requireClearance,
  requireSayIn,
  routedFor,
  type OpenCase,
} from "./open-case";
import { checkDecision } from "./decisions";
import { decidedIn, headerOf } from "./headers";
import { procedureFault as fault, type Verified, type VerifyOptions } from "./report";
import { requireAgent, requireOwner, Runs } from "./runs";
import { checkStop } from "./stops";
import type { Tally } from "./tally";

const OUT_OF_TURN: Record<OpenCase["step"], string> = {
  held: "The entry is about a case that is not held in its run.",
  cleared: "A capability is issued for a case that is not allowed or cleared, or that has had one.",
  issued: "The case has no capability to spend: none was issued, or it was spent, revoked or expired.",
};

const subjectOf = ({ header: { role, tool, run, contained }, agent = "" }: OpenCase): HaltSubject => ({
  role,
  tool,
  run,
  agent,
  contained,
});

/** Follows each case from its decision to its redemption, and then forgets it. */
export class Procedure {
  private readonly open = new Map<string | undefined, OpenCase>();
  readonly corrections = new Corrections();
  readonly runs: Runs;
  private hasSkipped = false;
  /** Evidence bears its time, so a case could only be recorded again, signatures and all, within the same instant. */
  private instant = { time: "", cases: new Set<string>() };

  constructor(
    private readonly state: State,
    private readonly tally: Tally,
    private readonly onVoid: VerifyOptions["onVoid"],
  ) {
    this.runs = new Runs(state, tally);
  }

  /** Anything may have happened to an unselected case in a stretch that the bundle leaves out. */
  skip(next: number): void {
    this.corrections.skip(next);
    this.hasSkipped = true;
    for (const [id, { isSelected }] of this.open) if (!isSelected) this.open.delete(id);
  }

  take(verified: Verified): void {
    const { entry } = verified;
    checkStop({ state: this.state, runs: this.runs, open: this.open.get(entry.case) }, entry);
    switch (entry.type) {
      case "run.opened":
        return this.runs.open(verified);
      case "case.decided":
        return this.decide(verified);
      case "hearing.opened": {
        const open = this.open.get(entry.case);
        if (open) open.background ??= entry.blobs?.background;
        return;
      }
      case "hearing.closed":
        checkHearing(this.tally, entry.binding ? this.at("held", verified) : this.open.get(entry.case), verified);
        if (entry.status === "denied") this.open.delete(entry.case);
        return;
      case "case.escalated":
        return escalate(this.at("held", verified), headerOf("case.escalated", entry));
      case "case.cleared":
        return this.clear(verified);
      case "capability.issued":
        return this.issue(verified);
      case "tool.pinned":
        if (entry.case !== undefined) this.at("issued", verified);
        return;
      case "capability.redeemed":
        return this.redeem(verified);
      case "capability.completed":
      case "capability.failed":
      case "capability.unknown":
      case "files.changed":
      case "loss.dismissed":
        if (this.open.has(entry.case)) throw fault("The case has an outcome, and was never redeemed.");
        return checkChanges(this.state, verified);
      case "case.closed":
      case "capability.expired":
      case "capability.revoked":
        return void this.open.delete(entry.case);
      case "halt.issued": {
        const { halt, scope } = headerOf("halt.issued", entry);
        for (const open of this.open.values()) if (covers(scope, subjectOf(open))) open.voidedBy ??= halt;
      }
    }
  }

  sign(verified: Verified, signed: Signed<CaseStatement> | undefined): void {
    const entry = headerOf("case.signed", verified.entry);
    const open = this.at("held", verified);
    this.corrections.sign(entry, signed, open);
    if (!open) return;
    if (entry.act === "approve") requireHeard(open);
    if (signed) checkAct(open, entry, signed);
    requireSayIn(this.state, open, entry);
    if (entry.act === "reject") this.open.delete(entry.case);
    else {
      const { by, seq } = entry;
      open.approvals.push({ by, seq, key: signed && keyIdOf(signed.signature), escalated: open.escalated ?? 0 });
    }
  }

  finish(): void {
    for (const open of this.open.values()) this.tellVoid(open);
  }

  private tellVoid(open: OpenCase): void {
    if (!this.onVoid) return;
    for (const approval of open.approvals) {
      const held = routedFor(this.state, open, [people.require(this.state, approval.by)]);
      const why = whyApprovalVoid(this.state, held, approval);
      if (why !== undefined) this.onVoid({ case: open.header.case, seq: approval.seq, why });
    }
  }

  private decide(verified: Verified): void {
    const header = decidedIn(verified.entry);
    const { case: id, time, status } = header;
    if (this.instant.time !== time) this.instant = { time, cases: new Set() };
    if (this.open.has(id) || this.instant.cases.has(id)) throw fault("The case is decided twice.");
    this.instant.cases.add(id);
    const { decision, evidence, salt, run } = checkDecision(this.state, this.tally, header, verified);
    if (!this.corrections.decide(header, evidence, salt)) this.tally.gaps(verified.isSelected).corrections++;
    const { isSelected } = verified;
    const agent = this.runs.agentOf(header, run, { hasSkipped: this.hasSkipped, isSelected });
    if (status !== "allowed" && status !== "held") return;

    const step = status === "held" ? "held" : "cleared";
    const due = status === "held" ? Date.parse(header.expiresAt ?? time) : Date.parse(time) + COLLECT_MS;
    const open: OpenCase = { header, isSelected, agent, cwd: run?.cwd, decision, step, due, approvals: [] };
    if (status === "held") open.evidence = evidence;
    this.requireUnhindered(open);
    if (header.redeemed) this.spend(open);
    else this.open.set(id, open);
  }

  private clear(verified: Verified): void {
    const entry = headerOf("case.cleared", verified.entry);
    const open = this.at("held", verified);
    if (drawOn(this.state, entry.waivers ?? [], entry.time)) {
      this.tally.setApart("hmac-waiver", entry.case);
      this.tally.gaps(verified.isSelected).hmacs++;
    }
    if (!open) return;
    requireHeard(open);
    open.waivers = entry.waivers;
    if (!requireClearance(this.state, open, entry.time)) this.tally.gaps(open.isSelected).clearances++;
    this.tellVoid(open);
    advance(open, "cleared", entry, COLLECT_MS);
  }

  private issue(verified: Verified): void {
    const entry = headerOf("capability.issued", verified.entry);
    const open = this.at("cleared", verified);
    if (open) advance(open, "issued", entry, CAPABILITY_MS);
  }

  private redeem(verified: Verified): void {
    const open = this.at("issued", verified);
    if (open) this.spend(open);
  }

  private spend({ header, agent }: OpenCase): void {
    if (agent !== undefined) requireOwner(this.state, agent);
    this.open.delete(header.case);
    this.tally.redemptions++;
  }

  /** The entry's case, which must be at this step and free to go on. Nothing for one that began in a skipped stretch. */
  private at(step: OpenCase["step"], { entry, whole }: Verified): OpenCase | undefined {
    const open = this.open.get(entry.case);
    if (!open && !whole) {
      this.tally.strays++;
      return undefined;
    }
    if (open?.step !== step || open.header.run !== entry.run) throw fault(OUT_OF_TURN[step]);
    if (Date.parse(entry.time) >= open.due) throw fault(`The case's time as ${step} had run out.`);
    this.requireUnhindered(open);
    if (step !== "held" && open.header.status === "held") requireClearance(this.state, open, entry.time);
    return open;
  }

  private requireUnhindered(open: OpenCase): void {
    const call = { contained: open.header.contained, writes: valuesWritten(open.decision?.effects) };
    const halt = scopesOver(subjectOf(open))
      .flatMap((scope) => standingHalts.get(this.state, scopeKey(scope)) ?? [])
      .find((one) => stops(one, call));
    if (halt) throw fault(`The case goes on although the halt ${halt.id} stood over it.`);
    if (open.voidedBy !== undefined) throw fault(`The case goes on although the halt ${open.voidedBy} had voided it.`);
    if (open.agent !== undefined) requireAgent(this.state, open.agent, open.header.role);
  }
}

function requireHeard({ header, hearing }: OpenCase): void {
  if (header.court && hearing === undefined) throw fault("The case had to be heard first, and had no sound hearing.");
}

function advance(open: OpenCase, step: OpenCase["step"], entry: Entry & { expiresAt: string }, longest: number): void {
  open.step = step;
  open.due = Date.parse(entry.expiresAt);
  if (open.due - Date.parse(entry.time) > longest) throw fault(`The case is given too long as ${step}.`);
}
