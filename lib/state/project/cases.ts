import { constitutionInForce } from "@/lib/constitution/in-force";
import type { CapabilityState } from "@/lib/core/decision";
import { worldsOf } from "@/lib/core/candidate";
import { hashJson } from "@/lib/encoding/hash";
import { clip } from "@/lib/encoding/visible";
import type { EventOf, Event } from "@/lib/ledger/event";
import type { WorldChange } from "@/lib/world/change";
import { recordMade } from "@/lib/world/files";
import { operate } from "@/lib/world/operations";
import { agents, cases, joinable, openCases, rejections, requests, runs, type CaseRecord } from "../records";
import type { State } from "../state";
import { signatureRecord } from "./people";
import type { Stamp } from "./stamp";

type CaseEvent = Extract<Event, { type: `case.${string}` }>;
type CapabilityEvent = Extract<Event, { type: `capability.${string}` }>;

const SUMMARY_LENGTH = 400;

export function projectCase(state: State, event: CaseEvent, stamp: Stamp): void {
  if (event.type === "case.decided") return projectDecision(state, event, stamp);
  const { time } = stamp;
  const record = cases.require(state, event.case);
  switch (event.type) {
    case "case.signed": {
      const { signed } = event.blobs;
      if (signed.statement.type === "reject") {
        return rejections.set(state, record.digest, { case: record.id, reason: signed.statement.reason });
      }
      const signature = { ...signatureRecord(state, event.by, signed.signature, time), signed };
      // A person who signs again, after losing the key that they signed with, still counts once.
      const others = record.signatures.filter(({ by }) => by !== event.by);
      return cases.update(state, record.id, { signatures: [...others, signature] });
    }
    case "case.cleared":
      return cases.update(state, record.id, { status: event.status, due: event.expiresAt });
    case "case.closed": {
      shut(state, record);
      const closed = { reason: event.blobs.reason, time, by: event.by ?? null };
      return cases.update(state, record.id, { status: event.status, due: null, closed });
    }
  }
}

function projectDecision(state: State, event: EventOf<"case.decided">, { seq, time, blobs }: Stamp): void {
  const { case: id, run, role, tool, kind, risk, status, verdict, rules, approvals, action, constitution } = event;
  const { decision, request } = event.blobs;
  const { agent } = runs.require(state, run);
  const because = decision.findings[0]?.message;
  cases.set(state, id, {
    ...{ id, seq, time, run, role, agent, tool, kind, risk, status, verdict, rules, approvals, action, constitution },
    says: decision.says,
    because: because === undefined ? null : clip(because, SUMMARY_LENGTH),
    demo: agents.require(state, agent).demo,
    digest: decision.digest,
    facts: hashJson(event.blobs.evidence.facts),
    salt: request.salt,
    evidence: blobs.evidence ?? "",
    decision: blobs.decision ?? "",
    signatures: [],
    capability: null,
    due: event.expiresAt ?? null,
    closed: null,
  });
  if (request.requestId !== null) requests.set(state, `${run}:${request.requestId}`, id);
  if (status === "held" || status === "allowed") openCases.set(state, id, { id, run, role, tool, agent });
  if (status === "held") joinable.set(state, `${run}:${decision.digest}`, id);
}

export function projectCapability(state: State, event: CapabilityEvent, time: string): void {
  const record = cases.require(state, event.case);
  if (event.type === "capability.issued") {
    const { expiresAt, mac } = event;
    return cases.update(state, record.id, {
      capability: { state: "issued", issuedAt: time, expiresAt, mac },
      due: expiresAt,
    });
  }
  if (!record.capability) throw new Error(`The case ${record.id} has no capability.`);
  if (record.capability.state === "issued") shut(state, record);
  cases.update(state, record.id, {
    capability: { ...record.capability, state: event.type.slice("capability.".length) as CapabilityState },
    due: event.type === "capability.redeemed" ? event.expiresAt : null,
    closed: event.type === "capability.revoked" ? { reason: event.blobs.reason, time, by: event.by ?? null } : null,
  });
  if (event.type === "capability.redeemed" && event.blobs) {
    applyChanges(state, record, event.blobs.diff.world);
    recordMade(state, record.run, event.blobs.diff.files);
  }
  if (event.type === "capability.failed") applyChanges(state, record, event.blobs.undo ?? []);
}

function applyChanges(state: State, { run, role, tool }: CaseRecord, changes: readonly WorldChange[]): void {
  if (changes.length === 0) return;
  const constitution = constitutionInForce(state);
  const caller = constitution.roles.get(role);
  if (!caller) throw new Error(`No pack in force has the role ${role}.`);
  const worlds = worldsOf(state, run, constitution.bind(caller, tool).pack);
  for (const change of changes) operate(worlds[change.in], change);
}

function shut(state: State, { id, run, digest, verdict }: CaseRecord): void {
  openCases.remove(state, id);
  const key = `${run}:${digest}`;
  if (verdict !== "PASS" && joinable.get(state, key) === id) joinable.remove(state, key);
}
