import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "@/lib/base/errors";
import { liesInPlace } from "./copy";
import { git, joinedBy, tryGit } from "./git";
import { damageTo, type GitChange } from "./git-changes";
import { gitFolderOf, keepGitFolder, rebuild, type KeptFolder } from "./git-folder";
import type { GitPart, Revision } from "./history";
import { nameIn, readVersions, survey } from "./repository";
import type { CopyStore } from "./store";
import { addTip, describeTip, freeName, inGitFolder, isRemote, tipsOf, unreached, type Tip } from "./tips";
import { isSame, type Version } from "./version";
import { statOf } from "./walk";

// Undo only ever adds to a repository's history: it removes no repository and no commit, and moves no branch.

type Staged = Extract<GitPart, { type: "staged" }>;
const ORDER: GitPart["type"][] = ["repository", "tip", "staged"];

/** From how each is now to how it was before the first of these revisions, an outer repository first. */
export async function planGitUndo(store: CopyStore, revisions: Revision[], deadline: number): Promise<GitChange[]> {
  const firsts = new Map<string, GitChange>();
  const written = new Set<string | undefined>();
  for (const [at, { changes }] of revisions.entries()) {
    for (const { path, before, after, git, loss } of changes) {
      if (!git || firsts.has(path) || (!before && git.type !== "staged")) continue;
      // What a run made and put aside in passing was not there before it.
      if (!loss && before && git.type === "staged" && written.has(before.id)) continue;
      if (!loss && at > 0 && git.type === "tip" && (await timeOf(git, deadline)) > (revisions[0]?.started ?? 0))
        continue;
      firsts.set(path, { path, before: after, after: before, git });
    }
    for (const { after } of changes) written.add(after?.id);
  }
  const steps: GitChange[] = [];
  for (const step of firsts.values()) {
    const { git: part, after } = step;
    if (part.type === "staged") {
      const before = await entryOf(part, deadline).catch(() => null);
      if (!isSame(before, after)) steps.push({ ...step, before });
      continue;
    }
    const { state, isDestroyed, dropped } = await damageTo(store, part.kept, deadline);
    if (part.type === "tip" && (isDestroyed || dropped.some(({ id }) => id === part.tip.id)))
      steps.push({ ...step, before: null });
    else if (part.type === "repository" && isDestroyed) steps.push({ ...step, before: state ? after : null });
  }
  const rankOf = ({ git, path }: GitChange): number =>
    ORDER.indexOf(git.type) * 1e6 + (git.type === "repository" ? path.length : 0);
  return steps.sort((one, other) => rankOf(one) - rankOf(other));
}

/** When a commit was made, or 0 if it is gone. */
async function timeOf({ kept, tip }: { kept: KeptFolder; tip: Tip }, deadline: number): Promise<number> {
  const args = [...inGitFolder(kept.folder), "rev-list", "--timestamp", "--max-count=1", tip.id];
  return (parseInt(String((await tryGit(args, { deadline })).output)) || 0) * 1000;
}

export type GitUndone = { done: GitChange[]; failures: Map<string, string>; notes: string[] };

/** Carries those steps out. `notes` say where things lie that could not have their own name. */
export async function undoInGit(store: CopyStore, steps: GitChange[], deadline: number): Promise<GitUndone> {
  const outcome: GitUndone = { done: [], failures: new Map(), notes: [] };
  for (const step of steps) {
    const { git: part, path, after } = step;
    try {
      let before: Version | null = null;
      if (part.type === "staged") before = await stage(store, part, after, deadline);
      else if (part.type === "repository") outcome.notes.push(...(await putBack(store, part.kept, deadline)));
      else outcome.notes.push(...(await addTips(part.kept.folder, [part.tip], store.kept(), "recovered", deadline)));
      outcome.done.push({ ...step, before, predicted: true });
    } catch (error) {
      outcome.failures.set(path, messageOf(error));
    }
  }
  return outcome;
}

/** Whatever stands in its place is moved into it whole, and the commits of that get branches. */
async function putBack(store: CopyStore, kept: KeptFolder, deadline: number): Promise<string[]> {
  const { folder } = kept;
  if (!liesInPlace(folder)) throw new Error("a link now stands in place of one of its folders");
  // A submodule's has come back with the one around it.
  if (!(await damageTo(store, kept, deadline)).isDestroyed) return [];
  const [draft, aside] = [`${folder}.countersign-${process.pid}`, `replaced-${Date.now()}`];
  mkdirSync(dirname(folder), { recursive: true });
  mkdirSync(draft);
  try {
    rebuild(store, kept, draft);
  } catch (error) {
    rmSync(draft, { recursive: true });
    throw error;
  }
  const isTaken = statOf(folder) !== undefined;
  if (isTaken) renameSync(folder, join(draft, aside));
  renameSync(draft, folder);
  if (!isTaken) return [];
  const other = join(folder, aside);
  const later = (await tipsOf(other, deadline))?.filter((tip) => !isRemote(tip)) ?? [];
  const notes = await addTips(folder, later, [join(other, "objects")], "replaced", deadline).catch((error: unknown) => [
    `Not all of its commits could be given a branch: ${messageOf(error)}`,
  ]);
  return [`What stood in place of the repository is now in ${other}.`, ...notes];
}

async function addTips(
  folder: string,
  tips: Tip[],
  from: string[],
  prefix: string,
  deadline: number,
): Promise<string[]> {
  const present = await tipsOf(folder, deadline);
  if (!present) throw new Error("git cannot open its repository");
  const notes: string[] = [];
  for (const tip of await unreached(folder, tips, present, deadline)) {
    const added = { ...tip, name: freeName(tip, present, prefix) };
    await addTip(folder, added, present, from);
    present.push(added);
    if (added.name !== tip.name) notes.push(`The ${prefix} ${describeTip(tip)} is now the ${describeTip(added)}.`);
  }
  return notes;
}

const entryOf = async ({ repository, path }: Staged, deadline: number): Promise<Version | null> =>
  (await survey(repository, [path], false, deadline)).entryOf(path);

/** Returns what the index held until now, which is kept. */
async function stage(
  store: CopyStore,
  part: Staged,
  version: Version | null,
  deadline: number,
): Promise<Version | null> {
  const { repository, path } = part;
  const where = ["-C", repository, "-c", "core.hooksPath=/dev/null"];
  const [present, { folder }] = [await entryOf(part, deadline), gitFolderOf(repository)];
  if (String(await git([...where, "ls-files", "--unmerged"])) !== "") throw new Error("a merge is under way");
  await keepGitFolder(store, folder, deadline);
  if (version?.id) {
    const input = (await readVersions(store, [version])).get(version.id);
    if (!input) throw new Error("its copy is gone");
    await git([...where, "hash-object", "-w", "--stdin"], { input });
  }
  const entry = `${version?.mode.toString(8) ?? 0} ${(version ?? present)?.id ?? ""}\t${nameIn(repository, path)}`;
  await git([...where, "update-index", "-z", "--index-info"], { input: joinedBy("\0", [entry]) });
  return present;
}
