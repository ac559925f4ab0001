import { COURT } from "@/lib/core/conclude";
import { ERASED, keyOfBlob, type Holder } from "@/lib/erasure/erasable";
import type { EventOf } from "@/lib/ledger/event";
import { cases, type CaseRecord } from "../records/cases";
import { latestHearing } from "../records/court";
import { listings } from "../records/files";
import { halts, type HaltRecord } from "../records/halts";
import { erasures } from "../records/ledger";
import { clearedFor, runs } from "../records/runs";
import type { State } from "../state";
import { ONLY } from "../only";
import { endRun } from "./end-run";
import type { Stamp } from "./stamp";

/** Wipes all that was made of the erased blobs. The outcome must not depend on what they held. */
export function projectErasure(state: State, event: EventOf<"blobs.erased">, stamp: Stamp): void {
  const holders = new Map(event.holders.map((holder) => [holder.seq, holder]));
  cases.requireAll(state, [...new Set(event.holders.flatMap((holder) => holder.case ?? []))]);
  for (const { seq, name } of event.erased) {
    const holder = holders.get(seq);
    if (!holder) throw new Error(`The erasure in entry ${stamp.seq} does not describe entry ${seq}.`);
    erasures.set(state, keyOfBlob({ seq, name }), { seq: stamp.seq, time: stamp.time, motion: event.motion });
    if (holder.halt !== undefined) wipeHalt(state, halts.require(state, holder.halt), name);
    else if (holder.case !== undefined) wipeCase(state, cases.require(state, holder.case), holder, name);
    else if (holder.run !== undefined && name === "opening") runs.update(state, holder.run, { cwd: null, roots: [] });
  }
  for (const run of new Set(event.holders.flatMap((holder) => holder.run ?? []))) endRun(state, run);
}

function wipeCase(state: State, record: CaseRecord, holder: Holder, name: string): void {
  if (name === "hearing" && latestHearing.get(state, ONLY)?.case === record.id) latestHearing.remove(state, ONLY);
  listings.remove(state, record.id);
  cases.update(state, record.id, { ...blanksFor(record, holder, name), erased: true });
}

function blanksFor(record: CaseRecord, { seq, status }: Holder, name: string): Partial<CaseRecord> {
  const { closed, court, rules } = record;
  switch (name) {
    // The hashes and the salt go too, as they would confirm a guess at the text.
    case "evidence":
      return { facts: "", court: court && { ...court, deed: "" } };
    case "request":
      return { salt: "" };
    case "decision": {
      // An observed case's header says HALT for a denial and a halt alike.
      const deserved = status !== "halted" && record.deserved === "halted" ? "denied" : record.deserved;
      return {
        says: ERASED,
        because: null,
        holding: null,
        digest: "",
        deserved,
        court: court && { ...court, deed: "" },
      };
    }
    case "reason":
      return { closed: closed && { ...closed, reason: ERASED } };
    case "hearing": {
      if (court?.hearing?.seq !== seq) return {};
      const vetoed = status === "denied";
      return {
        court: { ...court, insists: vetoed, hearing: { ...court.hearing, objections: 0, upheld: 0 } },
        ...(vetoed ? { because: null } : { rules: rules.filter((rule) => rule !== COURT) }),
      };
    }
    default:
      return {};
  }
}

function wipeHalt(state: State, { id, steering }: HaltRecord, name: string): void {
  if (name === "reason") return halts.update(state, id, { reason: ERASED });
  if (!steering) return;
  halts.update(state, id, { steering: { ...steering, flags: [] } });
  // Its retraction cleared these passages. They halt again, unless another retraction cleared them too.
  const { role } = runs.require(state, steering.run);
  for (const { hash } of steering.flags) clearedFor(role).remove(state, hash);
  for (const other of halts.all(state)) {
    if (!other.retracted || !other.steering || runs.get(state, other.steering.run)?.role !== role) continue;
    for (const { hash } of other.steering.flags) clearedFor(role).set(state, hash, true);
  }
}
