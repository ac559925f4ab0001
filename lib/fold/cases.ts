import { recordTrail } from "@/lib/analysis/origin/trail";
import { whyVoid } from "@/lib/authority/void";
import { holdingOf } from "@/lib/authority/waiver-scope";
import { hashJson } from "@/lib/base/hash";
import { sameJson } from "@/lib/base/json";
import { RECEIPT_MS } from "@/lib/base/limits";
import { ONLY, type State } from "@/lib/base/state";
import { clip } from "@/lib/base/text";
import { shifted } from "@/lib/base/time";
import { digestWithoutReason } from "@/lib/judge/principles";
import { statusOf } from "@/lib/judge/weigh";
import type { Entry } from "@/lib/log/entry";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Pack } from "@/lib/policy/pack";
import { CALL } from "@/lib/schema/call";
import { WHOLE_CALL } from "@/lib/schema/effect";
import type { Event, EventOf, Stamp } from "@/lib/schema/event";
import { FIRST_CORE } from "@/lib/schema/evidence";
import {
  audiences,
  cases,
  docket,
  hasHiddenCases,
  hiddenAudiences,
  joinable,
  notesOn,
  openCases,
  openHolds,
  rejectedIn,
  rejectionsFor,
  requestsOf,
  type CaseRecord,
} from "@/lib/schema/records/cases";
import { coreInForce, firings, waivers, type WaiverRecord } from "@/lib/schema/records/governance";
import { motions } from "@/lib/schema/records/people";
import { agents, flags, runs } from "@/lib/schema/records/runs";
import { audienceOf } from "@/lib/schema/routing";
import { kindsFoundIn } from "./first-core";
import { signatureRecord } from "./motions";

type CaseEvent = Extract<Event, { type: `case.${string}` }>;
type Placed = Pick<Entry, "seq" | "time" | "blobs">;
type Fixed = Pick<
  CaseRecord,
  | ("id" | "seq" | "time" | "run" | "role" | "tool" | "server" | "kind" | "risk" | "enforced" | "approvals")
  | ("routes" | "seenBy" | "action" | "constitution" | "destructive" | "does" | "correctable" | "corrects")
  | ("heldSince" | "redeemed" | "evidence" | "decision")
>;

export const SUMMARY_LENGTH = 400;
const MAX_OPERATIONS = 50;
const UNHEARD = { background: null, sittings: 0, hearing: null, firstSpoke: null, insists: false, secondOpinions: 0 };

export function projectCase(state: State, event: CaseEvent, stamp: Stamp): void {
  if (event.type === "case.decided") return projectDecision(state, event, stamp);
  const { time } = stamp;
  const record = cases.require(state, event.case);
  switch (event.type) {
    case "case.signed": {
      const { signed } = event.blobs;
      if (signed.statement.type === "reject") {
        if (event.correctedAs !== undefined) cases.update(state, record.id, { correctedAs: event.correctedAs });
        cases.update(state, record.id, { answer: { as: "rejected", time } });
        return reject(state, record, { reason: signed.statement.reason });
      }
      const { escalated } = record;
      const signature = {
        ...signatureRecord(state, event.by, signed.signature, time),
        signed,
        ...(escalated && { escalated }),
      };
      // A person who signs again, after losing the key that they signed with, still counts once.
      const others = record.signatures.filter(({ by }) => by !== event.by);
      return cases.update(state, record.id, { signatures: [...others, signature] });
    }
    case "case.escalated":
      showRun(state, record.run, event.to);
      return cases.update(state, record.id, { escalated: event.after });
    case "case.reminded":
      return cases.update(state, record.id, { reminded: true });
    case "case.explained":
      return cases.update(state, record.id, { explained: stamp.seq });
    case "case.joined":
      return requestsOf(record.run).set(state, event.request, record.id);
    case "case.noted": {
      const { by } = event;
      const { statement } = event.blobs.signed;
      const note = { seq: stamp.seq, time, by, text: statement.text };
      return notesOn(record.id).set(state, hashJson([by, statement]), note);
    }
    case "case.cleared":
      for (const { id, used } of waivers.requireAll(state, event.waivers ?? []))
        waivers.update(state, id, { used: used + 1 });
      return cases.update(state, record.id, {
        status: event.status,
        due: event.expiresAt,
        waivers: event.waivers ?? [],
        // Records that the first version of the core stored have no such mark, and a rebuild must agree with them.
        signatures: record.signatures.map((one) =>
          coreInForce(state) !== FIRST_CORE && whyVoid(state, record, one) ? { ...one, void: true } : one,
        ),
        answer: isAnswered(state, event) ? { as: "approved", time } : undefined,
      });
    case "case.closed": {
      shut(state, record);
      const closed = { reason: event.blobs.reason, time, by: event.by ?? null };
      return cases.update(state, record.id, { status: event.status, due: null, closed });
    }
  }
}

/** False where only waivers that were signed for other cases, or for none, cleared it. */
function isAnswered(state: State, event: EventOf<"case.cleared">): boolean {
  const isMadeFromIt = (waiver: WaiverRecord): boolean => {
    const statement = waiver.kind === "signed" ? motions.require(state, waiver.motion).statement : undefined;
    return statement?.type === "waive" && statement.case === event.case;
  };
  return !event.waivers || waivers.requireAll(state, event.waivers).some(isMadeFromIt);
}

/** The fields of a case's record that its entry's header gives, and that never change. */
export function fixedBy(event: Omit<EventOf<"case.decided">, "blobs">, { seq, time, blobs = {} }: Placed): Fixed {
  return {
    id: event.case,
    seq,
    time,
    run: event.run,
    role: event.role,
    tool: event.tool,
    server: event.server,
    kind: event.kind,
    risk: event.risk,
    enforced: event.enforced,
    approvals: event.approvals,
    routes: event.routes,
    seenBy: event.seenBy,
    action: event.action,
    constitution: event.constitution,
    destructive: event.destructive ?? false,
    does: event.does,
    correctable: event.correctable,
    corrects: event.corrects,
    heldSince: event.heldSince,
    redeemed: event.redeemed,
    evidence: blobs[CALL] ?? blobs.evidence ?? "",
    decision: blobs[CALL] ?? blobs.decision ?? "",
  };
}

/** The capability of a case that its own entry redeemed. No token was ever given for it. */
export function spentAt(time: string): NonNullable<CaseRecord["capability"]> {
  return { state: "redeemed", issuedAt: time, expiresAt: time, mac: "", redeemedAt: time };
}

function projectDecision(state: State, event: EventOf<"case.decided">, stamp: Stamp): void {
  const { case: id, run, role, tool, status, verdict, rules, redeemed } = event;
  const { seq, time } = stamp;
  const { decision, evidence, request } = event.blobs;
  const runRecord = runs.require(state, run);
  const { agent } = runRecord;
  if (evidence.analysis?.trail) recordTrail(state, run, id, seq, evidence.analysis.trail);
  const because = decision.findings[0]?.message;
  const done = decision.effects?.slice(WHOLE_CALL + 1).map(({ operation }) => operation);
  const operations = [...new Set(done)].slice(0, MAX_OPERATIONS);
  cases.set(state, id, {
    agent,
    ...fixedBy(event, stamp),
    status,
    verdict,
    rules,
    foundToDo: decision.effects ? undefined : kindsFoundIn(decision),
    deserved: statusOf(decision.findings),
    holding: status === "held" ? holdingOf(decision) : null,
    court: event.court
      ? {
          ...UNHEARD,
          digestWithoutReason: digestWithoutReason({ runRecord, action: evidence.action }, decision.court?.justifiedBy),
        }
      : null,
    waivers: [],
    says: decision.says,
    operations: operations.length > 0 ? operations : undefined,
    because: because === undefined ? null : clip(because, SUMMARY_LENGTH),
    demo: agents.require(state, agent).demo,
    digest: redeemed ? "" : decision.digest,
    facts: redeemed ? "" : hashJson(evidence.facts),
    salt: request.salt,
    signatures: [],
    capability: redeemed ? spentAt(time) : null,
    due: redeemed ? shifted(time, RECEIPT_MS) : (event.expiresAt ?? null),
    closed: null,
  });
  countFirings(state, event);
  showRun(state, run, audienceOf(event));
  if (event.seenBy) hideIn(state, run, audienceOf(event));
  if (flags.get(state, run)) flags.remove(state, run);
  if (request.requestId !== null) requestsOf(run).set(state, request.requestId, id);
  if (redeemed) return;
  const subject = { id, run, role, tool, agent, ...(event.contained && { contained: event.contained }) };
  if (status === "allowed") openCases.set(state, id, subject);
  if (event.court) docket.set(state, id, { case: id, due: time, second: false });
  if (status !== "held") return;
  openCases.set(state, id, { ...subject, wasHeld: true });
  joinable.set(state, `${run}:${decision.digest}`, id);
  countHold(state, agent, 1);
}

function showRun(state: State, run: string, groups: string[]): void {
  if (groups.length > 0) audiences.set(state, run, [...new Set([...(audiences.get(state, run) ?? []), ...groups])]);
}

function hideIn(state: State, run: string, groups: string[]): void {
  hasHiddenCases.set(state, ONLY, true);
  const known = hiddenAudiences.get(state, run) ?? [];
  if (!known.some((one) => sameJson(one, groups))) hiddenAudiences.set(state, run, [...known, groups]);
}

function countHold(state: State, agent: string, change: number): void {
  openHolds.set(state, agent, (openHolds.get(state, agent) ?? 0) + change);
}

export function reject(state: State, { id, run, digest }: CaseRecord, why: { reason: string; by?: "court" }): void {
  rejectionsFor(runs.require(state, run)).set(state, digest, { case: id, ...why });
  noteDigest(state, run, digest);
}

/** So that the end of a run can drop what was refused in that run alone. */
export function noteDigest(state: State, run: string, digest: string): void {
  if (!runs.require(state, run).untrusted) rejectedIn(run).set(state, digest, true);
}

/** From here on, the case can lead to no further action. */
export function shut(state: State, { id, run, agent, digest, verdict, court }: CaseRecord): void {
  if (verdict !== "PASS" && openCases.get(state, id)?.wasHeld) countHold(state, agent, -1);
  openCases.remove(state, id);
  if (court && docket.get(state, id)?.second === false) docket.remove(state, id);
  const key = `${run}:${digest}`;
  if (verdict !== "PASS" && joinable.get(state, key) === id) joinable.remove(state, key);
}

type Fired = { role: string; tool: string; server?: string; rules: string[] };

/** It goes by the header alone, so an erasure changes no count. */
function countFirings(state: State, fired: Fired): void {
  for (const rule of fired.rules) {
    const packs = packsBehind(state, fired, rule);
    for (const key of packs.length > 0 ? packs.map(({ name }) => `${name}/${rule}`) : [rule])
      firings.set(state, key, (firings.get(state, key) ?? 0) + 1);
  }
}

/** None for a rule of the core. Like a waiver, it takes two rules of one id that bind the same call for one. */
function packsBehind(state: State, { role, tool, server }: Fired, rule: string): Pack[] {
  const constitution = constitutionInForce(state);
  const hasRule = ({ rules, invariants }: Pack): boolean => [...rules, ...invariants].some(({ id }) => id === rule);
  const caller = constitution.roles.get(role);
  const bound = caller ? constitution.bind(caller, tool, server).packs.filter(hasRule) : [];
  // A subagent's role can bring in a pack that does not bind the run's own.
  return bound.length > 0 ? bound : [...constitution.packs.values()].filter(hasRule);
}
