import { indexAnswers } from "@/lib/analysis/origin/answers";
import { indexFacts, recordWritten } from "@/lib/analysis/origin/facts";
import { expose, indexContent } from "@/lib/analysis/origin/indexing";
import { recordAnswer } from "@/lib/analysis/origin/trail";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import type { State } from "@/lib/base/state";
import { constitutionInForce, type Binding } from "@/lib/policy/constitution";
import { recordMade } from "@/lib/policy/run-files";
import { operate } from "@/lib/policy/world/operations";
import { recordRanks, worldsOf } from "@/lib/policy/worlds";
import type { Diff, WorldChange } from "@/lib/schema/change";
import type { CapabilityState } from "@/lib/schema/decision";
import type { Event, Stamp } from "@/lib/schema/event";
import { FIRST_CORE } from "@/lib/schema/evidence";
import type { Answering } from "@/lib/schema/guess";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { coreInForce, usageOf } from "@/lib/schema/records/governance";
import { signedIn, signedKey } from "@/lib/schema/records/memory";
import { runs } from "@/lib/schema/records/runs";
import { shut } from "./cases";
import { withPickedUp } from "./first-core";

// What running a tool does to the world, and to what the run is known to have written and read.

export type Call = Pick<CaseRecord, "id" | "run" | "role" | "tool" | "server">;

/** Missing when an amendment has removed the role. */
function bindingOf(state: State, { role, tool, server }: Call): Binding | undefined {
  return constitutionInForce(state).bindingOf(role, tool, server);
}

function applyChanges(state: State, run: string, { pack }: Binding, changes: readonly WorldChange[]): void {
  const worlds = worldsOf(state, run, pack);
  for (const change of changes) operate(worlds[change.in], change);
}

export function projectRedemption(state: State, call: Call, diff: Diff | undefined, written: string[] = []): void {
  const usage = usageOf(call.role);
  usage.set(state, call.tool, (usage.get(state, call.tool) ?? 0) + 1);
  recordWritten(state, call.run, written);
  const binding = diff && bindingOf(state, call);
  if (!diff || !binding) return;
  const files = coreInForce(state) === FIRST_CORE ? diff.files.map(withPickedUp) : diff.files;
  recordMade(state, call.run, binding.pack.name, { ...diff, files });
  applyChanges(state, call.run, binding, diff.world);
}

/** `changes` are what the world learned from a success, or was given back after a failure. */
type Result = { seq: number; ok: boolean; result: Json; changes?: WorldChange[]; answering?: Answering };

function applyResult(state: State, call: Call, { seq, ok, result, changes = [], answering }: Result): void {
  const reading = { run: call.run, seq, source: call.tool, text: textOfResult(result) };
  // Even a result with no text, such as a picture, was read.
  expose(state, call.run);
  indexContent(state, reading);
  recordAnswer(state, call.run, call.id, seq);
  const isBelieved = ok && !runs.require(state, call.run).untrusted;
  const binding = bindingOf(state, call);
  if (!binding) return;
  applyChanges(state, call.run, binding, changes);
  if (!isBelieved) return;
  recordRanks(state, binding, changes);
  if (binding.tool) indexFacts(state, reading, result, binding.tool);
  if (answering) indexAnswers(state, reading, result, answering);
}

/** Behind a gateway, a person's signature stands in for the operator's ask from then on. A waiver has its own terms. */
function recordSigned(state: State, record: CaseRecord): void {
  const { run, server, tool, holding, waivers } = record;
  if (!holding?.lasting || waivers.length > 0) return;
  for (const address of ["", ...holding.reaches.map(({ key }) => key)])
    signedIn(run).set(state, signedKey(server, tool, address), true);
}

type CapabilityEvent = Extract<Event, { type: `capability.${string}` }>;

export function projectCapability(state: State, event: CapabilityEvent, { seq, time }: Stamp): void {
  const record = cases.require(state, event.case);
  if (event.type === "capability.issued") {
    const { expiresAt, mac } = event;
    return cases.update(state, record.id, {
      capability: { state: "issued", issuedAt: time, expiresAt, mac },
      due: expiresAt,
    });
  }
  if (!record.capability) throw new Error(`The case ${record.id} has no capability.`);
  const { issuedAt, expiresAt, mac, redeemedAt } = record.capability;
  if (record.capability.state === "issued") shut(state, record);
  cases.update(state, record.id, {
    capability: {
      state: event.type.slice("capability.".length) as CapabilityState,
      issuedAt,
      expiresAt,
      mac,
      ...(event.type === "capability.redeemed" ? { redeemedAt: time } : { redeemedAt, endedAt: time }),
    },
    due: event.type === "capability.redeemed" ? event.expiresAt : null,
    closed: event.type === "capability.revoked" ? { reason: event.blobs.reason, time, by: event.by ?? null } : null,
  });
  if (event.type === "capability.redeemed") {
    projectRedemption(state, record, event.blobs?.diff, event.blobs?.written);
    recordSigned(state, record);
  } else if (event.type === "capability.completed") {
    const { result, learned, answering } = event.blobs;
    applyResult(state, record, { seq, ok: true, result, changes: learned, answering });
  } else if (event.type === "capability.failed") {
    applyResult(state, record, { seq, ok: false, result: event.blobs.result, changes: event.blobs.undo });
  }
}
