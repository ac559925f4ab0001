import { ONLY, type State } from "@/lib/base/state";
import { World } from "@/lib/policy/world/world";
import { CALL } from "@/lib/schema/call";
import { COURT } from "@/lib/schema/decision";
import { ERASED, keyOfBlob, type Holder } from "@/lib/schema/erasure";
import type { EventOf, Stamp } from "@/lib/schema/event";
import {
  cases,
  insistedOn,
  latestHearing,
  rejectedIn,
  rejectionsFor,
  requestsOf,
  type CaseRecord,
} from "@/lib/schema/records/cases";
import { scopeKey } from "@/lib/schema/halt";
import { amendments, clearedValues, erasures, halts, type HaltRecord } from "@/lib/schema/records/governance";
import {
  answeredIn,
  declaredBy,
  downloadsOf,
  exposedRuns,
  factsOf,
  leadsOf,
  madeBy,
  marksOf,
  metSecrets,
  pagesOf,
  passagesOf,
  pickedUp,
  sectionCounts,
  sectionsOf,
  senders,
  shellFolders,
  speakersOf,
  summariesOf,
  terminalsOf,
  signedIn,
  termsOf,
  textsBy,
  textsReadBy,
  trailOf,
  writtenBy,
} from "@/lib/schema/records/memory";
import { clearedFor, flags, runs } from "@/lib/schema/records/runs";
import { whomItClears } from "./halts";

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
  cases.update(state, record.id, { ...blanksFor(record, holder, name), erased: true });
}

function blanksFor(record: CaseRecord, holder: Holder, name: string): Partial<CaseRecord> {
  const { seq, status } = holder;
  const { closed, court, rules } = record;
  switch (name) {
    case CALL:
      return { ...blanksFor(record, holder, "decision"), ...blanksFor(record, holder, "request") };
    // The hashes and the salt go too, as they would confirm a guess at the text.
    case "evidence":
      return { facts: "", court: court && { ...court, digestWithoutReason: "" } };
    case "request":
      return { salt: "" };
    case "changes":
      return { changes: record.changes?.map((report) => (report.seq === seq ? { ...report, hash: "" } : report)) };
    case "decision": {
      // An observed case's header says HALT for a denial and a halt alike.
      const deserved = status !== "halted" && record.deserved === "halted" ? "denied" : record.deserved;
      return {
        says: ERASED,
        because: null,
        operations: undefined,
        foundToDo: undefined,
        holding: null,
        digest: "",
        deserved,
        court: court && { ...court, digestWithoutReason: "" },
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

function wipeHalt(state: State, halt: HaltRecord, name: string): void {
  const { id, scope, steering, values = [] } = halt;
  if (name === "reason") return halts.update(state, id, { reason: ERASED });
  if (name === "values") {
    for (const value of values) clearedValues(scopeKey(scope)).remove(state, value);
    return halts.update(state, id, { values: [] });
  }
  if (!steering) return;
  halts.update(state, id, { steering: { ...steering, flags: [] } });
  // Its retraction cleared these passages. They halt again, unless another retraction cleared them too.
  const whom = whomItClears(state, halt, steering.run);
  for (const { hash } of steering.flags) clearedFor(whom).remove(state, hash);
  for (const other of halts.all(state)) {
    if (!other.retracted || !other.steering || whomItClears(state, other, other.steering.run) !== whom) continue;
    for (const { hash } of other.steering.flags) clearedFor(whom).set(state, hash, true);
  }
}

const READ = [sectionsOf, summariesOf, textsReadBy];
const INDEX = [passagesOf, factsOf, leadsOf, writtenBy, trailOf, speakersOf, answeredIn, pagesOf, signedIn];
const DISK = [madeBy, downloadsOf, marksOf, textsBy, declaredBy];

/** Drops all that only this run's next decision would read. That is safe because it gets no next decision. */
function endRun(state: State, run: string): void {
  runs.update(state, run, { erased: true });
  const rejections = rejectionsFor(runs.require(state, run));
  for (const digest of rejectedIn(run).keys(state))
    for (const table of [rejections, insistedOn]) table.remove(state, digest);
  const tables = [...READ, ...INDEX, ...DISK, requestsOf, rejectedIn].map((tableOf) => tableOf(run));
  for (const table of [...tables, termsOf(run, "operator"), termsOf(run, "content")]) table.clear(state);
  for (const table of [exposedRuns, flags, metSecrets, pickedUp, sectionCounts, senders, shellFolders, terminalsOf])
    table.remove(state, run);
  for (const pack of new Set(amendments.all(state).map(({ pack }) => pack))) World.ofRun(state, run, pack).clear();
}
