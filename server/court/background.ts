import type { SQL } from "drizzle-orm";
import { isJsonObject, type Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import { boundBackground, justificationOf, profileOf, SHOWN } from "@/lib/court/dossier";
import type { Entry } from "@/lib/log/entry";
import type { Background, Precedent } from "@/lib/schema/background";
import type { Decision } from "@/lib/schema/decision";
import type { Evidence } from "@/lib/schema/evidence";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { readBlobs } from "../ithz/blobs";
import { listCases } from "../ithz/case-lists";
import { precedentsFor } from "../ithz/case-sight";
import { listRunEntries } from "../ithz/entries";
import { lastOfRun, readJudged, type Judged } from "../ithz/precedents";
import type { Store } from "../ithz/store";

const REFUSED = ["rejected", "denied", "halted"] as const;

/** Gathers what came before a case. It is recorded with the first hearing, and later hearings read that. */
export async function gatherBackground(
  store: Store,
  record: CaseRecord,
  { evidence, decision }: { evidence: Evidence; decision: Decision },
): Promise<Background> {
  const { database } = store;
  const { run, role, tool, seq: below } = record;
  const { inRun, elsewhere } = await store.read((state) => precedentsFor(state, record));
  const [steps, uses, ...refusals] = await Promise.all([
    listCases(database, { run, among: inRun, below, limit: SHOWN.steps }),
    listCases(database, { role, tool, status: "allowed", among: elsewhere, below, limit: 2 * SHOWN.history }),
    ...REFUSED.map((status) => listCases(database, { run, status, among: inRun, below, limit: SHOWN.refusals })),
  ]);
  const earlier = [...new Map([...steps, ...refusals.flat()].map((step) => [step.id, step])).values()];
  const history = uses.filter((use) => hasRun(use) && !use.erased).slice(0, SHOWN.history);
  const seqs = [...earlier, ...history].map(({ seq }) => seq);
  const judged = await readJudged(database, seqs);
  const precedents = (records: CaseRecord[]): Precedent[] =>
    records.toSorted((a, b) => a.seq - b.seq).map((one) => precedentOf(one, judged.get(one.seq)));
  const given = (await readBlobs(database, below, "justification")).justification?.value;
  return boundBackground({
    justification: justificationOf(evidence.action, decision, given),
    ...(await textsOf(store, record, inRun)),
    earlier: precedents(earlier),
    history: precedents(history),
  });
}

const hasRun = ({ capability }: CaseRecord): boolean =>
  ["redeemed", "completed", "unknown"].includes(capability?.state ?? "");

function precedentOf(record: CaseRecord, { evidence, decision }: Judged = {}): Precedent {
  const { id, time, tool, kind, says, status, closed, because, court } = record;
  const by = status === "rejected" ? "person" : status === "denied" && court ? "court" : "rules";
  return {
    case: id,
    time,
    tool,
    kind,
    says,
    status,
    ran: hasRun(record),
    refusal: REFUSED.some((one) => one === status) ? { by, reason: closed?.reason ?? because ?? "" } : null,
    profile: evidence && decision ? profileOf(evidence.action, decision) : null,
  };
}

type Texts = Pick<Background, "instructions" | "readings">;

async function textsOf(store: Store, { run, seq: below }: CaseRecord, among: SQL): Promise<Texts> {
  const { database } = store;
  const [opening, told, read] = await Promise.all([
    listRunEntries(database, { run, after: -1, limit: 1 }),
    lastOfRun(database, { run, below, kind: "told", limit: SHOWN.instructions }),
    lastOfRun(database, { run, below, kind: "read", among, limit: SHOWN.readings }),
  ]);
  const reading = async (entry: Entry): Promise<Background["readings"][number]> => {
    const { opening, text, result, source } = await readBlobs(database, entry.seq);
    const words: Json | undefined = isJsonObject(opening?.value) ? opening.value.instruction : (text ?? result)?.value;
    const tool = await store.read((state) => cases.get(state, entry.case ?? "")?.tool);
    return { source: tool ?? textOfResult(source?.value ?? "an untrusted key"), text: textOfResult(words ?? "") };
  };
  // What an untrusted key posts is never the operator's word.
  const { untrusted } = await store.read((state) => runs.require(state, run));
  const instructions = untrusted ? [] : [...opening, ...told.filter(({ type }) => type !== "run.opened")];
  return {
    instructions: (await Promise.all(instructions.map(reading))).map(({ text }) => text),
    readings: await Promise.all(read.map(reading)),
  };
}
