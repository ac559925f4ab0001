import { COPY_MS } from "@/lib/base/limits";
import type { StateReader } from "@/lib/base/state";
import { shifted } from "@/lib/base/time";
import { withinWorkspace } from "@/lib/client/changes";
import type { BriefFile, ChangeReportView, ChangesSummary } from "@/lib/client/views/changes";
import { countsOf, type ActualChange, type ActualChanges } from "@/lib/schema/actual-changes";
import type { CaseRecord, ChangeReport } from "@/lib/schema/records/cases";
import { isOfCall, standingChanges } from "@/lib/schema/records/changes";
import { runs } from "@/lib/schema/records/runs";
import { personRef } from "@/lib/schema/records/people";
import { readBlobs } from "../../ithz/blobs";
import type { Store } from "../../ithz/store";

export const sumOf = (reports: readonly ChangeReport[], field: "count" | "losses" | "irreversible"): number =>
  reports.reduce((sum, report) => sum + report[field], 0);

export function changesSummaryOf(
  state: StateReader,
  { run, changes, dismissed }: CaseRecord,
): ChangesSummary | undefined {
  if (!changes) return undefined;
  const made = changes.filter((report) => isOfCall(report) && report.count > 0);
  const last = changes.findLast((report) => !isOfCall(report) && report.count > 0);
  return {
    count: sumOf(made, "count"),
    losses: sumOf(made, "losses"),
    irreversible: sumOf(made, "irreversible"),
    late: sumOf(
      made.filter(({ cause }) => cause === "late"),
      "count",
    ),
    keptUntil: made[0] ? shifted(made[0].time, COPY_MS) : null,
    undone: made.length > 0 && standingChanges(changes).length === 0,
    reversal: last
      ? { ...reporterOf(state, last), cause: last.cause === "undo" ? "undo" : "redo", count: last.count }
      : null,
    dismissed: dismissed ? { time: dismissed.time, by: personRef(state, dismissed.by) } : null,
    untrusted: runs.require(state, run).untrusted,
  };
}

function reporterOf(state: StateReader, { time, by }: ChangeReport): Pick<ChangeReportView, "time" | "by"> {
  return { time, by: by === undefined ? null : personRef(state, by) };
}

/** Reports with their lists. An undo's diff only mirrors the call's, so it is left out. */
export async function readReports(store: Store, reports: readonly ChangeReport[] = []): Promise<ChangeReportView[]> {
  const views: ChangeReportView[] = [];
  for (const report of reports) {
    const { seq, cause, count } = report;
    const blob = count === 0 ? { files: [] } : (await readBlobs(store.database, seq, "changes")).changes?.value;
    const files = (blob as ActualChanges | undefined)?.files.map((file) =>
      isOfCall(report) ? file : { ...file, hunks: undefined },
    );
    const reporter = await store.read((state) => reporterOf(state, report));
    views.push({ seq, cause, ...reporter, ...countsOf(report), files: files ?? null });
  }
  return views;
}

const BRIEF_FILES = 5;

/** The first few files of these reports, losses before the rest. */
export function briefFilesOf(reports: readonly ChangeReportView[], workspace: string | null): BriefFile[] {
  const brief = ({ path, how, undo, predicted, loss }: ActualChange): BriefFile => {
    return { path: withinWorkspace(path, workspace), how, undo, predicted, loss };
  };
  const all = reports.flatMap(({ files }) => files ?? []);
  return [...all.filter(({ loss }) => loss), ...all.filter(({ loss }) => !loss)].slice(0, BRIEF_FILES).map(brief);
}
