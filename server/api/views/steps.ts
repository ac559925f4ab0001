import { OPERATOR_SOURCE, UNTRUSTED_SOURCE } from "@/lib/analysis/origin/indexing";
import type { Someone } from "@/lib/authority/routing";
import { insightInto } from "@/lib/authority/sight";
import { passagesShown } from "@/lib/authority/withhold";
import { textOfResult } from "@/lib/base/leaves";
import { clip } from "@/lib/base/text";
import { unmetPredictions, withinWorkspace } from "@/lib/client/changes";
import type { StepView } from "@/lib/client/routes/history";
import type { Entry } from "@/lib/log/entry";
import { constitutionOf, tracesAll } from "@/lib/policy/constitution";
import { ERASED } from "@/lib/schema/erasure";
import type { RunOpening } from "@/lib/schema/event";
import { cases } from "@/lib/schema/records/cases";
import { isOfCall } from "@/lib/schema/records/changes";
import { constitutions, halts } from "@/lib/schema/records/governance";
import type { RunRecord } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import type { Database } from "../../database/database";
import { readCaseBlob, readRemains, unlessErased } from "../../ithz/blobs";
import { readSummary } from "./cases";
import { briefFilesOf, readReports } from "./changes";
import { haltViewOf } from "./halts";

// A run's entries as the steps of its timeline.

type Reading = { kind: Exclude<StepView["kind"], "case" | "halt">; text: string; source: string };

const EXCERPT = 600;
const UNMET_PATHS = 3;
const KINDS: Partial<Record<string, Reading["kind"]>> = {
  "run.opened": "instruction",
  "run.instructed": "instruction",
  "run.observed": "observation",
  "capability.completed": "result",
  "capability.failed": "failure",
};

/** The very text that was indexed, so that a passage's offset finds its place in it. */
export async function readingOf(database: Database, entry: Entry): Promise<Reading | undefined> {
  const kind = KINDS[entry.type];
  if (!kind) return undefined;
  const { opening, text, result, source } = (await readRemains(database, entry)).blobs;
  const value = opening ? (opening.value as RunOpening).instruction : (text ?? result)?.value;
  const from = source ? clip(textOfResult(source.value), 200) : entry.blobs?.source ? ERASED : "";
  return { kind, text: value === undefined ? ERASED : textOfResult(value), source: from };
}

async function stepOf(context: Context, reader: Someone, run: RunRecord, entry: Entry): Promise<StepView | undefined> {
  const { store, database } = context;
  const { seq, time, type, case: id = "" } = entry;
  if (type === "halt.issued") {
    const halt = await store.read((state) => haltViewOf(state, halts.require(state, String(entry.halt)), reader));
    return { seq, time, kind: "halt", halt };
  }
  if (type === "case.decided") {
    const [record, insight] = await store.read(
      (state) => [cases.require(state, id), insightInto(state, reader, run.id)] as const,
    );
    const decision = (await readCaseBlob(database, record, "decision").catch(unlessErased))?.value;
    const reports = await readReports(store, record.changes?.filter(isOfCall));
    const unmet = unmetPredictions(decision?.diff.files ?? [], reports);
    const changed = record.changes && {
      files: briefFilesOf(reports, run.cwd),
      unmet: unmet.slice(0, UNMET_PATHS).map(({ path }) => withinWorkspace(path, run.cwd)),
      unmetCount: unmet.length,
    };
    return {
      seq,
      time,
      kind: "case",
      case: await readSummary(context, record),
      targets: passagesShown(decision?.targets ?? [], insight),
      changed,
    };
  }

  const reading = await readingOf(database, entry);
  if (!reading) return undefined;
  const { kind, text } = reading;
  // A hook or a gateway opens its run before the operator has said anything.
  if (type === "run.opened" && text === "") return undefined;
  const step = { ...reading, seq, time, text: text.slice(0, EXCERPT).toWellFormed(), length: text.length };
  if (kind === "observation") return { ...step, tiers: [6] };
  if (kind === "instruction") {
    const isTrusted = !run.untrusted && entry.tier !== 6;
    return { ...step, tiers: [isTrusted ? 2 : 6], source: isTrusted ? OPERATOR_SOURCE : UNTRUSTED_SOURCE };
  }
  return store.read((state) => {
    const { tool, server, constitution } = cases.require(state, id);
    const binding = constitutionOf(state, constitutions.require(state, constitution)).bindingOf(run.role, tool, server);
    const hasFacts =
      kind === "result" && !run.untrusted && (tracesAll(binding) || Boolean(binding?.tool?.facts.length));
    return { ...step, source: tool, tiers: hasFacts ? [5, 6] : [6] };
  });
}

export async function stepsOf(
  context: Context,
  reader: Someone,
  run: RunRecord,
  entries: Entry[],
): Promise<StepView[]> {
  const steps: StepView[] = [];
  // One at a time, as each text can be megabytes.
  for (const entry of entries) {
    const step = await stepOf(context, reader, run, entry);
    if (step) steps.push(step);
  }
  return steps;
}
