import { relative } from "node:path";
import { isWithin } from "@/lib/base/path";
import { mayHoldSecrets } from "@/lib/base/secret-paths";
import { clip, count } from "@/lib/base/text";
import { isUndo, type Activity, type Revision } from "../copies/history";
import { hunksOf, masked, textIn } from "../copies/report";
import { contentsOf } from "../copies/restore";
import type { CopyStore } from "../copies/store";
import type { UndoPlan } from "../copies/undo";
import { isKind, LINK, type Difference, type Version } from "../copies/version";
import { inline, table } from "../output";

const MAX_DIFFS = 30;
const MAX_DIFF_LINES = 40;
const MAX_DIFF_BYTES = 1024 * 1024;

export const nameOf = (path: string, workspace: string): string =>
  isWithin(path, workspace) ? relative(workspace, path) : path;

export function describeHistory(revisions: Revision[], jobs: Activity[]): string {
  const rows = revisions.map(({ id, run, started, says, changes }) => [
    id,
    `${new Date(started).toISOString().slice(0, 19)}Z`,
    run,
    `${changes.length}${changes.some(({ loss }) => loss) ? ", lost work" : ""}`,
    clip(says, 80),
  ]);
  const listed = table(["Case", "Time", "Run", "Files", "What"], rows, "No change by an agent is known here.");
  if (jobs.length === 0) return listed;
  const hint = "These left a job running. Undo one by its case to get back unsaved work that has gone since its turn:";
  return [listed, "", hint, ...jobs.map(({ id, says }) => inline(`  ${id}  ${clip(says, 80)}`))].join("\n");
}

/** Every file is named. Only our own lines start at the margin, so no file's text can pose as one. */
export async function describePlan(
  store: CopyStore,
  { revisions, reversals, inGit, obstacles }: UndoPlan,
): Promise<string> {
  const { workspace = "" } = revisions[0] ?? {};
  const lines = [
    `${revisions.every(isUndo) ? "Taking back an undo" : "Undoing"}, in ${workspace}:`,
    ...revisions.map(({ id, says }) => `  ${id}  ${clip(says, 120)}`),
    "",
  ];
  if (reversals.length + inGit.length + obstacles.size === 0) lines.push("The files are already as they were before.");
  for (const [at, { path, before, after, git }] of inGit.entries()) {
    lines.push(`${!before ? "bring back" : after ? "put back" : "remove"} ${nameOf(path, workspace)}`);
    if (git.type === "repository")
      lines.push(
        `  with its commits, branches, stashes and settings${before ? ". What stands there now is kept too." : ""}`,
      );
    else if (git.type === "staged" && at < MAX_DIFFS)
      lines.push(...(await diffOf(store, { path: git.path, before, after })).map((line) => `  ${line}`));
  }
  for (const [at, reversal] of reversals.entries()) {
    const { path, before, after, isEditedSince } = reversal;
    const verb = !before ? "bring back" : after ? "put back" : "remove";
    lines.push(`${verb} ${nameOf(path, workspace)}${isEditedSince ? "  (edited since)" : ""}`);
    if (at < MAX_DIFFS) lines.push(...(await diffOf(store, reversal)).map((line) => `  ${line}`));
  }
  const edited = reversals.filter(({ isEditedSince }) => isEditedSince).map(({ path }) => nameOf(path, workspace));
  if (edited.length > 0)
    lines.push(
      "",
      "This overwrites later edits to these files. A copy of them is kept.",
      ...edited.map((name) => `  ${name}`),
    );
  if (revisions.some(({ late }) => late))
    lines.push("", "The end of the call was not seen, so some of these changes may be your own.");
  return [...lines, ""].map(inline).join("\n");
}

async function diffOf(store: CopyStore, { path, before, after }: Difference): Promise<string[]> {
  const textOf = async (version: Version | null): Promise<string | undefined> => {
    if (!version) return "";
    if ((version.size ?? 0) > MAX_DIFF_BYTES) return undefined;
    for await (const [, bytes] of contentsOf(store, [{ path, version }]))
      return isKind(version, LINK) ? `a link to ${String(bytes)}` : textIn(bytes);
    return undefined;
  };
  const [present, earlier] = [await textOf(before), await textOf(after)];
  if (present === undefined || earlier === undefined) return ["(not shown: it is binary or large)"];
  const lines = hunksOf(present, earlier);
  if (lines.length === 0) return before && after ? ["(only its mode differs)"] : [];
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => clip(masked(line, mayHoldSecrets(path)), 200));
  return lines.length > shown.length ? [...shown, `… and ${count(lines.length - shown.length, "more line")}`] : shown;
}
