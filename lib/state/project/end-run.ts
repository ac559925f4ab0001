import { exposedRuns, factsOf, leadsOf, passagesOf, termsOf, writtenBy } from "@/lib/origin/tables";
import { World } from "@/lib/world/world";
import { rejectedIn, rejectionsFor, requestsOf } from "../records/cases";
import { amendments } from "../records/constitution";
import { insistedOn } from "../records/court";
import { declaredBy, downloadsOf, madeBy, marksOf, pickedUp, shellFolders, textsBy } from "../records/files";
import { flags, runs } from "../records/runs";
import type { State } from "../state";

const INDEX = [passagesOf, factsOf, leadsOf, writtenBy];
const DISK = [madeBy, downloadsOf, marksOf, textsBy, declaredBy];

/** Drops all that only this run's next decision would read. That is safe because it gets no next decision. */
export function endRun(state: State, run: string): void {
  runs.update(state, run, { erased: true });
  const rejections = rejectionsFor(runs.require(state, run));
  for (const digest of rejectedIn(run).keys(state))
    for (const table of [rejections, insistedOn]) table.remove(state, digest);
  const tables = [...INDEX, ...DISK, requestsOf, rejectedIn].map((tableOf) => tableOf(run));
  for (const table of [...tables, termsOf(run, "operator"), termsOf(run, "content")]) table.clear(state);
  for (const table of [exposedRuns, flags, pickedUp, shellFolders]) table.remove(state, run);
  for (const pack of new Set(amendments.all(state).map(({ pack }) => pack))) World.ofRun(state, run, pack).clear();
}
