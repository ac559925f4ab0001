import { rmSync } from "node:fs";
import { basename } from "node:path";
import { isWithin } from "@/lib/base/path";
import { matchesPattern } from "@/lib/base/pattern";
import type { CaseView } from "@/lib/client/views/cases";
import type { FileOperation } from "@/lib/schema/change";
import { compare } from "./compare";
import { makeCopy, type Copy, type FreshCopy, type Extent } from "./copy";
import { watchNames } from "./folder";
import { isPopped, noteMade, repositoryChanges, stagedChanges, standInsFor, type GitChange } from "./git-changes";
import { History, indexOf, isUndo, type RevisedFile, type Revision, type Activity } from "./history";
import { isWiped, textsOf, type Texts } from "./losses";
import { stashed } from "./repository";
import type { CopyStore } from "./store";
import { FOLDER, isKind, isSame, type Difference } from "./version";
import { statOf } from "./walk";

/** What a case said that it would do. */
export type Foreseen = {
  files: { op: FileOperation; path: string }[];
  /** It discards more than it names, as `git reset --hard` does. */
  sweeps: boolean;
  /** It discards a branch, a tag or a stash. */
  drops?: boolean;
};

/** A step that has begun, with the files as they were before it. */
export type Watch = Activity & {
  extent: Extent;
  copy: Copy;
  foreseen: Foreseen;
  /** It leaves something running, so it is watched past its result. */
  outlasts?: true;
  /** It has been settled without its end being seen. Only a result that still comes makes it count again. */
  dormant?: true;
};

type Settled = { revision: Revision; texts: Texts; copy: FreshCopy };

export function foreseenIn({ diff, effects = [] }: Pick<CaseView, "diff" | "effects">): Foreseen {
  return {
    files: diff.files.flatMap(({ op, path }) => (op === "read" || op === "run" ? [] : [{ op, path }])),
    sweeps: effects.some(
      ({ kind, reach, forced, place }) => kind === "destroy" && reach === "project" && forced && !place,
    ),
    drops: effects.some(({ kind, operation }) => kind === "destroy" && DROPS.test(operation)),
  };
}

const DROPS = /^git (?:branch|tag|stash|update-ref)\b/;

function foresees({ files, sweeps, drops }: Foreseen, { path, before, after, git }: RevisedFile): boolean {
  if (git?.type === "tip") return drops === true;
  const covers = ({ op, path: named }: Foreseen["files"][number]): boolean => {
    const goes = op === "delete" || op === "move";
    if (isKind(after, FOLDER) && goes && isWithin(named, path)) return true;
    if (!after && !goes) return false;
    if (op === "edit" || op === "mkdir" ? path === named : isWithin(path, named)) return true;
    // Nobody has weighed what a pattern would write over.
    if (op === "write" && before && !before.saved) return false;
    const pattern = named.replaceAll("/**/", "/*").replace(/\?|\[[^\]]*\]/g, "*");
    return pattern.includes("*") && (matchesPattern(pattern, path) || (goes && matchesPattern(`${pattern}/*`, path)));
  };
  return (sweeps && git?.type !== "repository") || files.some(covers);
}

export const readWatch = (store: CopyStore, name: string): Watch | undefined =>
  store.read(`watched/${name}`) as Watch | undefined;

export function saveWatch(store: CopyStore, name: string, watch: Watch): void {
  store.write(`watched/${name}`, { ...watch, copy: { ...watch.copy, surveys: undefined } });
}

/** `late`: its end was not seen. `done`: what an undo did in git. */
type Settling = { late?: true; lossesOnly?: true; done?: GitChange[] };

/** Works out what has changed since a watch began, and adds that to the history. The watch is the caller's to end. */
export async function settle(
  store: CopyStore,
  watch: Watch,
  deadline: number,
  { late, lossesOnly, done = [] }: Settling = {},
): Promise<Settled> {
  const { id, run, says, workspace, started, sources } = watch;
  const history = History.of(store, workspace);
  const { copy, inGit } = await lookAgain(store, watch, deadline);
  const found = await compare(store, watch.copy, copy, deadline);
  const others =
    found.length + inGit.length > 0 ? watchNames(store.folder).flatMap((name) => readWatch(store, name) ?? []) : [];
  const beside = others.filter((other) => other.id !== id && other.workspace === workspace && !other.dormant);
  const differences = found.length > 0 ? withoutOthers(found, watch, history, beside) : [];
  // Calls that run side by side see each other's changes.
  const isForeseen = (one: RevisedFile): boolean => [watch, ...beside].some(({ foreseen }) => foresees(foreseen, one));
  const holders = new Map(
    Object.entries(found.length > 0 ? watch.copy.files : {}).map(([path, one]) => [one?.id, path]),
  );
  const changes = differences.map((one): RevisedFile => ({
    ...one,
    source: one.after?.id && holders.get(one.after.id),
    predicted: isForeseen(one) || undefined,
  }));
  const texts = await textsOf(store, changes, copy, deadline);
  if (!isUndo(watch)) await explain(changes, { history, run, texts, copy, deadline });
  if (!late) await noteMade(store, copy, inGit, started, deadline);
  // Worktrees share their branches and stashes, so a call in any workspace may have done it.
  const everywhere = inGit.length > 0 ? History.all(store) : [];
  const meanwhile = everywhere.flatMap((one) => [...one.revisions(({ ended }) => ended >= started)]);
  for (const change of inGit) {
    if (meanwhile.some((other) => indexOf(other).has(change.path))) continue;
    const predicted = isForeseen(change) || undefined;
    const isLost = !predicted && (await isLostFromGit(store, change, found, { history, run, copy, deadline }));
    changes.push({ ...change, predicted, loss: isLost || undefined });
  }
  const listed = lossesOnly ? changes.filter(({ loss }) => loss) : [...changes, ...done];
  const folders = watch.copy.empty?.filter((path) => !statOf(path));
  const revision = { id, run, says, workspace, started, sources, ended: Date.now(), late, changes: listed, folders };
  if (listed.length > 0) history.add(revision);
  return { revision, texts, copy };
}

async function lookAgain(
  store: CopyStore,
  { extent, copy: before }: Watch,
  deadline: number,
): Promise<{ copy: FreshCopy; inGit: GitChange[] }> {
  const { changes, repositories } = await repositoryChanges(store, before, deadline);
  const draft = store.draft();
  try {
    const copy = await makeCopy(store, extent, deadline, before, standInsFor(store, before, changes, draft));
    return { copy: { ...copy, repositories }, inGit: [...changes, ...(await stagedChanges(before, copy, deadline))] };
  } finally {
    rmSync(draft, { force: true, recursive: true });
  }
}

/** Leaves out what other steps did meanwhile, since each of those is undone by itself. */
function withoutOthers(found: Difference[], watch: Watch, history: History, beside: Watch[]): RevisedFile[] {
  const meanwhile = [...history.revisions(({ ended }) => ended >= watch.started)].reverse();
  const later = beside
    .filter(({ started }) => started > watch.started)
    .sort((one, other) => other.started - one.started);
  // A later call that names a file answers for it, from the state in which it found it.
  const claimed = new Map(later.flatMap(({ extent, copy }) => extent.paths.map((path) => [path, copy.files[path]])));
  const named = new Set(watch.extent.paths);
  return found.flatMap((difference) => {
    let { before, after } = difference;
    const { path } = difference;
    const handed = named.has(path) ? undefined : claimed.get(path);
    if (handed !== undefined) after = handed;
    let since: number | undefined;
    for (const revision of meanwhile) {
      const other = revision.started < watch.started && named.has(path) ? undefined : indexOf(revision).get(path);
      if (!other) continue;
      if (isSame(other.before, before)) [before, since] = [other.after, revision.ended];
      else if (revision.started >= watch.started) {
        after = other.before;
        break;
      }
    }
    return isSame(before, after) ? [] : [{ path, before, after, since }];
  });
}

type Grounds = { history: History; run: string; texts: Texts; copy: FreshCopy; deadline: number };

async function isLostFromGit(
  store: CopyStore,
  change: GitChange,
  files: Difference[],
  { history, run, copy, deadline }: Omit<Grounds, "texts">,
): Promise<boolean> {
  const { git, before } = change;
  if (git.type !== "staged") return change.loss === true && !(await isPopped(change, files, deadline));
  const { path, repository } = git;
  if (!before || history.authorOf(path, before, run)) return false;
  if ((await stashed(repository, deadline)).has(before.id ?? "")) return false;
  // To stage a file again loses nothing if the file has grown out of what was staged.
  const file = { path, before, after: copy.files[path] ?? null };
  const texts = (await textsOf(store, [file], copy, deadline)).get(path);
  return isWiped(file, texts);
}

/** Says of each change whose work it leaves, and whether it lost any. */
async function explain(changes: RevisedFile[], { history, run, texts, copy, deadline }: Grounds): Promise<void> {
  const left = new Map(
    changes.flatMap((one) => (one.before?.id && one.before.size !== 0 ? [[one.before.id, one]] : [])),
  );
  const arrived = new Set(changes.flatMap(({ before, after }) => (after?.id === before?.id ? [] : (after?.id ?? []))));
  // A worktree's `.git` is a file that only says where the repository is.
  const isSpareIn = ({ path, before }: RevisedFile): boolean =>
    !before || before.saved === true || basename(path) === ".git" || history.authorOf(path, before)?.output === true;
  const originOf = (one: RevisedFile): RevisedFile["origin"] =>
    !one.before ? "made" : one.before.saved ? "edited" : history.authorOf(one.path, one.before, run)?.origin;
  for (const change of changes) {
    const { path, before, after, predicted } = change;
    // A file that was moved is still whoever's it was.
    const source = left.get(after?.id ?? "") ?? change;
    if (after) change.origin = originOf(source);
    if (predicted) continue;
    const isReplaced = before !== null && !arrived.has(before.id ?? "") && isWiped(change, texts.get(path));
    if (isReplaced && !isSpareIn(change)) change.loss = true;
    if (after && !isKind(after, FOLDER) && (isSpareIn(source) || (isReplaced && source === change)))
      change.output = true;
  }
  if (!changes.some(({ loss }) => loss)) return;
  const stashes = await Promise.all(copy.surveys.map(({ repository }) => stashed(repository, deadline)));
  for (const change of changes) if (stashes.some((ids) => ids.has(change.before?.id ?? ""))) change.loss = undefined;
}
