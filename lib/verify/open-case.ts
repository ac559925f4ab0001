import { holderOf } from "@/lib/authority/holder";
import {
  countFor,
  describeRoutes,
  ownerOf,
  routesIn,
  unmetBy,
  whyNot,
  whyNotReject,
  type Routed,
  type Someone,
} from "@/lib/authority/routing";
import type { Approval } from "@/lib/authority/void";
import { coverOf, standingSigners, termsOfWaiver } from "@/lib/authority/waiver";
import { holdingOf } from "@/lib/authority/waiver-scope";
import { sameJson } from "@/lib/base/json";
import { Table, type State, type StateReader } from "@/lib/base/state";
import { auditProcedure, conclude, courtFindings } from "@/lib/court/conclude";
import { dossierHashOf } from "@/lib/court/dossier";
import type { Decision } from "@/lib/schema/decision";
import type { Evidence } from "@/lib/schema/evidence";
import { hearingSchema } from "@/lib/schema/hearing";
import { waivers, type WaiverRecord } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import { escalationsOf, type Route } from "@/lib/schema/routing";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import { requireAgreement } from "./decisions";
import { headerOf, type Header } from "./headers";
import { Fault, procedureFault as fault, shaped, type Verified } from "./report";
import type { Tally } from "./tally";

/** A case that could still lead to an action. Optional parts come from blobs, which a bundle may lack. */
export type OpenCase = {
  header: Header<"case.decided">;
  isSelected: boolean;
  /** Unknown without both its evidence and its run's opening. */
  agent?: string;
  cwd?: string | null;
  decision?: Decision;
  /** Kept while it is held, for a correction to be compared with. */
  evidence?: Evidence;
  step: "held" | "cleared" | "issued";
  /** When the step lapses, in milliseconds. */
  due: number;
  /** The halt that voided it, which outlasts its retraction. */
  voidedBy?: string;
  /** Hashes of blobs. `hearing` is the one that is binding and sound. */
  background?: string;
  hearing?: string;
  /** The court has added a hold, which no waiver lifts. */
  insists?: boolean;
  /** The `after` of its latest escalation. */
  escalated?: number;
  /** Each with its entry. One person may have several, and any that stands counts. */
  approvals: (Approval & { seq: number })[];
  waivers?: string[];
};

const NOT_LIFTED = "The case's waivers do not lift all its holds.";

/** Where the bundle does not show whose agent it is, a member who signs is taken to own it. */
export function routedFor(
  state: StateReader,
  { header, agent, escalated }: OpenCase,
  signers: readonly Someone[],
): Routed {
  const { risk, rules, approvals, routes, seenBy, court } = header;
  const owner = agent === undefined ? signers.find(({ kind }) => kind === "member") : ownerOf(state, agent);
  return { risk, rules, approvals, routes, seenBy, escalated, court, owner };
}

/** Escalations come in their order, and none before its time. */
export function escalate(open: OpenCase | undefined, { after, to, time }: Header<"case.escalated">): void {
  if (!open) return;
  const next = escalationsOf(open.header).find((one) => one.after > (open.escalated ?? 0));
  if (next?.after !== after || !sameJson(next.to, to)) throw fault("The case's rules call for no such escalation.");
  if (Date.parse(time) < Date.parse(next.at)) throw fault("The case escalates before its time.");
  open.escalated = after;
}

export function requireSayIn(
  state: StateReader,
  open: OpenCase,
  { by, act, correctedAs }: Header<"case.signed">,
): void {
  const person = people.require(state, by);
  const held = routedFor(state, open, [person]);
  const why =
    act === "reject" && correctedAs === undefined
      ? whyNotReject(state, person, held)
      : whyNot(state, person, "approve", held);
  if (why !== undefined) throw new Fault("signatures", `${by} had no say in this case. ${why}`);
}

/** Holds an approval or rejection to the case that it is recorded on. */
export function checkAct(open: OpenCase, entry: Header<"case.signed">, signed: Signed<CaseStatement>): void {
  const { header, decision } = open;
  const { statement, signature } = signed;
  const mismatch = Object.entries({
    case: statement.case === entry.case,
    act: statement.type === entry.act,
    action: statement.action === header.action,
    decision: statement.effects === header.blobs.decision,
    "body of evidence": statement.evidence === header.blobs.evidence,
    hearing:
      statement.hearing === null ? statement.type === "reject" || !header.court : statement.hearing === open.hearing,
    constitution: statement.constitution === header.constitution,
  }).find(([, matches]) => !matches);
  if (mismatch) throw new Fault("signatures", `The signature is for another ${mismatch[0]} than the ledger records.`);
  if (decision?.passkeys && signature.kind !== "passkey" && entry.correctedAs !== undefined)
    throw fault("The case may only be corrected with a passkey.");
  if (statement.type === "reject" || !decision) return;
  if (!sameJson(statement.attests, decision.conditions))
    throw fault("The approval does not attest to the case's conditions.");
  if (decision.passkeys && signature.kind !== "passkey") throw fault("The case may only be approved with a passkey.");
}

function liveWaiver(state: StateReader, id: string, now: string): WaiverRecord {
  const waiver = waivers.get(state, id);
  if (waiver && !waiver.revoked && waiver.expiresAt > now) return waiver;
  throw fault(`The waiver ${id} was never granted, had expired or had been revoked.`);
}

/** Counts one use of each. Says whether any rests on no signature. */
export function drawOn(state: State, ids: string[], now: string): boolean {
  const signed = ids.map((id) => {
    const waiver = liveWaiver(state, id, now);
    const { used, uses } = waiver;
    if (used >= uses) throw fault(`The waiver ${id} is overdrawn: it allows ${uses}, and this is use ${used + 1}.`);
    waivers.update(state, id, { used: used + 1 });
    return termsOfWaiver(state, waiver).signatures.length > 0;
  });
  return signed.includes(false);
}

/** The digests of the cases that waivers were made from, by case. The verifier keeps no record of a case itself. */
const waivedActions = new Table<string>("waived-action");

/** Fails unless a held case's signatures or waivers clear it now. False where only headers could be asked. */
export function requireClearance(state: State, open: OpenCase, now: string): boolean {
  const { header, decision, cwd } = open;
  if (!open.waivers) {
    const standing = open.approvals.filter(({ by, key }) =>
      (key === undefined ? people.require(state, by).keys : [key]).some((id) => holderOf(state, id)),
    );
    const { size } = new Set(standing.map(({ by }) => by));
    if (size < header.approvals)
      throw fault(`The case has ${size} of the ${header.approvals} approvals that it needs.`);
    const signers = standing.map(({ by, escalated }) => ({ ...people.require(state, by), escalated }));
    const unmet = unmetBy(state, signers, routedFor(state, open, signers));
    if (unmet.length > 0) throw fault(`The case still lacks the approval of ${describeRoutes(unmet)} who may give it.`);
    return decision !== undefined;
  }
  if (open.insists) throw fault("A waiver clears a case that the court had held for a person.");
  const used = open.waivers.map((id) => liveWaiver(state, id, now));
  const terms = used.map((waiver) => termsOfWaiver(state, waiver));
  if (!decision || cwd === undefined || !terms.every(({ isLegible }) => isLegible)) {
    const isWaived = (route: Route): boolean =>
      terms.some((one) => {
        const signers = standingSigners(state, one.signatures, false);
        const counted = countFor(state, signers, "waive", routedFor(state, open, signers), route);
        return one.countsFor(header.role) && one.weightIn(header, counted) >= (route.approvals ?? 1);
      });
    if (!routesIn(routedFor(state, open, [])).every(isWaived)) throw fault(NOT_LIFTED);
    return false;
  }
  const held = {
    ...header,
    ...routedFor(state, open, []),
    ...holdingOf(decision),
    id: header.case,
    digest: decision.digest,
    cwd,
  };
  if (terms.some((one) => one.case === held.id)) waivedActions.set(state, held.id, held.digest);
  const isCovered = (unseen?: string): boolean => {
    const digestOf = (id: string): string | undefined => waivedActions.get(state, id) ?? unseen;
    return coverOf(state, now, { sharedKey: { trusted: true }, digestOf }, held, used) !== undefined;
  };
  if (isCovered()) return true;
  // It may repeat the action of a case that the bundle does not show.
  if (isCovered(held.digest)) return false;
  throw fault(NOT_LIFTED);
}

/** Audits a hearing again, and notes a binding one on its case. A second opinion may come after the case has ended. */
export function checkHearing(tally: Tally, open: OpenCase | undefined, verified: Verified): void {
  const { entry, blobs, isSelected } = verified;
  const { binding, sound, status, blobs: hashes } = headerOf("hearing.closed", entry);
  const hearing =
    blobs.hearing === undefined ? undefined : shaped(hearingSchema, blobs.hearing, "decisions", "The hearing");
  if (open && binding) {
    if (open.hearing !== undefined) throw new Fault("procedure", "The case has a second hearing that binds.");
    open.hearing = sound ? hashes.hearing : undefined;
    open.insists = hearing && courtFindings(hearing).length > 0;
  }
  if (hearing) requireAgreement("The header and the hearing", { soundness: sound === (hearing.faults.length === 0) });
  if (!hearing || !open?.decision?.court) {
    tally.gaps(isSelected).hearings++;
    return;
  }

  const { evidence = "", decision = "" } = open.header.blobs;
  const dossier = dossierHashOf({ evidence, decision, background: open.background ?? "" });
  if (hearing.seal !== dossier) throw new Fault("decisions", "The hearing was about other evidence than this case's.");
  const [flaw] = auditProcedure(hearing, dossier, open.decision.court);
  if (sound && flaw !== undefined) throw new Fault("decisions", `The hearing is given as sound, and is not. ${flaw}`);
  requireAgreement("The header and the hearing", {
    outcome: status === (binding ? conclude(open.decision, hearing).status : undefined),
  });
  tally.hearings++;
}
