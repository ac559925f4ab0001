import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { surveyOf, type Copy, type FreshCopy, type StandIns } from "./copy";
import { digest } from "./folder";
import { tryGit } from "./git";
import { keepGitFolder, readState, rebuild, type KeptFolder } from "./git-folder";
import type { GitPart, RevisedFile } from "./history";
import { stashed } from "./repository";
import type { CopyStore } from "./store";
import { describeTip, inGitFolder, isRemote, STASH, tipsOf, unreached, type Tip } from "./tips";
import { FOLDER, isSame } from "./version";
import { statOf, TICK_MS } from "./walk";

// What a step took from git itself. Each is listed like a file, as in `.git (branch wip)` or `notes.md (staged)`.

export type GitChange = RevisedFile & { git: GitPart };

type Damage = {
  /** The folder's state now, if it is there. */
  state?: string;
  present: Tip[];
  isDestroyed: boolean;
  /** Those that were not pushed, and that nothing leads to now. */
  dropped: (Tip & { isPruned: boolean })[];
};

/** How a git folder has fared since it was kept. */
export async function damageTo(store: CopyStore, kept: KeptFolder, deadline: number): Promise<Damage> {
  const { folder } = kept;
  const state = await keepGitFolder(store, folder, deadline);
  if (state === undefined || state === kept.state) return { state, present: [], isDestroyed: !state, dropped: [] };
  const [before, after] = [readState(store, kept), readState(store, { folder, state })];
  const [tips = [], present = []] = [before?.tips, after?.tips];
  if (!after?.tips) return { state, present, isDestroyed: before?.tips !== undefined, dropped: [] };
  const isNew = before?.identity !== after.identity;
  const dropped = await unreached(folder, tips, isNew ? present : [...present, ...tips.filter(isRemote)], deadline);
  const isDestroyed = isNew && dropped.some(({ isPruned }) => isPruned);
  return { state, present, isDestroyed, dropped: isDestroyed ? [] : dropped };
}

/** With `loss` wherever git cannot be relied on to bring it back. `repositories` are as they are now. */
export async function repositoryChanges(
  store: CopyStore,
  before: Copy,
  deadline: number,
): Promise<{ changes: GitChange[]; repositories: Copy["repositories"] }> {
  const changes: GitChange[] = [];
  const states = new Map<string, string | undefined>();
  for (const { folder, state } of Object.values(before.repositories ?? {})) {
    if (states.has(folder)) continue;
    const kept = { folder, state };
    const { state: now, present, isDestroyed, dropped } = await damageTo(store, kept, deadline);
    states.set(folder, now);
    if (!isDestroyed && dropped.length === 0) continue;
    const { contents, tips } = readState(store, kept) ?? {};
    const [whole, isKept] = [{ mode: FOLDER }, contents !== undefined];
    if (isDestroyed) {
      const git = { type: "repository", kept, isKept } as const;
      const isSpare = tips?.length === 0 || store.read(madeName(folder)) === digest(JSON.stringify(tips ?? null));
      changes.push({ path: folder, before: whole, after: now ? whole : null, git, loss: !isSpare || undefined });
    }
    for (const { isPruned, ...tip } of dropped) {
      // The reflog of a branch that has only moved, as by a rebase, still leads to the commit.
      const moved = tip.name === STASH ? undefined : present.find(({ name }) => name === tip.name);
      changes.push({
        path: `${folder} (${describeTip(tip)})`,
        before: { ...whole, id: tip.id },
        after: moved ? { ...whole, id: moved.id } : null,
        git: { type: "tip", kept, isKept: isKept || !isPruned, tip },
        loss: isPruned || !moved || undefined,
      });
    }
  }
  const repositories = Object.entries(before.repositories ?? {}).flatMap(([repository, one]) => {
    const state = states.get(one.folder);
    return state ? [[repository, { ...one, state }] as const] : [];
  });
  return { changes, repositories: Object.fromEntries(repositories) };
}

const madeName = (folder: string): string => `stamps/made-${digest(folder)}`;

/** Notes the repositories made since then, as by a test or a clone. Until their tips change, they hold nobody's work. */
export async function noteMade(
  store: CopyStore,
  { heads, repositories }: Copy,
  changes: GitChange[],
  since: number,
  deadline: number,
): Promise<void> {
  for (const { repository } of Object.values(heads)) {
    const folder = join(repository, ".git");
    if (repositories?.[repository] && !changes.some(({ path }) => path === folder)) continue;
    // One that was only moved here is older.
    const stats = statOf(folder);
    if (!stats?.isDirectory() || stats.birthtimeMs < since - TICK_MS) continue;
    const tips = await tipsOf(folder, deadline);
    if (tips) store.write(madeName(folder), digest(JSON.stringify(tips)));
  }
}

/** Only a repository as it was can say which of its files have changed. These are made in the folder `draft`. */
export function standInsFor(store: CopyStore, before: Copy, changes: GitChange[], draft: string): StandIns {
  const standIns: StandIns = new Map();
  for (const [root, { repository }] of Object.entries(before.heads)) {
    const kept = before.repositories?.[repository];
    const isDestroyed = changes.some(({ path }) => path === kept?.folder);
    if (!kept || (!isDestroyed && statOf(join(repository, ".git"))) || !readState(store, kept)?.contents) continue;
    const [folder, empty] = [join(draft, String(standIns.size)), join(draft, "empty")];
    rebuild(store, kept, folder, true);
    mkdirSync(empty, { recursive: true });
    const tree = statOf(repository)?.isDirectory() ? repository : empty;
    standIns.set(root, { repository, where: ["-C", tree, "--work-tree=.", "--git-dir", join(folder, kept.own)] });
  }
  return standIns;
}

/** Content that only the index held, and that is now neither there, nor in its file, nor in a new commit. */
export async function stagedChanges(before: Copy, after: FreshCopy, deadline: number): Promise<GitChange[]> {
  const changes: GitChange[] = [];
  const committed = new Map<string, string>();
  for (const [path, staged] of Object.entries(before.staged ?? {})) {
    const asked = surveyOf(after, path);
    if (!asked || asked.repository !== staged.repository) continue;
    const { repository, head } = asked;
    const entry = asked.entryOf(path);
    if (entry?.id === staged.id || isSame(after.files[path] ?? null, staged)) continue;
    const earlier = Object.values(before.heads).find((one) => one.repository === repository)?.head;
    if (head !== earlier && !committed.has(repository)) {
      const args = ["-C", repository, "rev-list", "--objects", "--no-object-names", "--ignore-missing", head];
      committed.set(
        repository,
        String((await tryGit([...args, ...(earlier ? [`^${earlier}`] : [])], { deadline })).output),
      );
    }
    if (committed.get(repository)?.includes(staged.id ?? "")) continue;
    const git = { type: "staged", repository, path, isKept: true } as const;
    changes.push({ path: `${path} (staged)`, before: staged, after: entry, git });
  }
  return changes;
}

/** Whether the step changed, or stashed again, every file of a stash that it dropped, as `git stash pop` does. */
export async function isPopped({ git }: GitChange, files: RevisedFile[], deadline: number): Promise<boolean> {
  if (git.type !== "tip" || git.tip.name !== STASH) return false;
  const { id } = git.tip;
  const ask = (...words: string[]): ReturnType<typeof tryGit> =>
    tryGit([...inGitFolder(git.kept.folder), ...words], { deadline });
  const answers = await Promise.all([
    ask("diff-tree", "-r", "-z", `${id}^`, id, "--"),
    ask("ls-tree", "-r", "-z", "--full-tree", `${id}^3`),
  ]);
  const entries = answers.flatMap(({ output }) => [...String(output).matchAll(/ (\w{40,})(?: \w\0|\t)([^\0]+)\0/g)]);
  const left = entries.filter(([, , name = ""]) => !files.some(({ path }) => path.endsWith(`/${name}`)));
  const again = left.length > 0 ? await stashed(git.kept.folder, deadline) : undefined;
  return entries.length > 0 && left.every(([, content = ""]) => again?.has(content));
}
