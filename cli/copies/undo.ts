import { randomHex } from "@/lib/base/bytes";
import { makeCopy, type FreshCopy } from "./copy";
import { watchName } from "./folder";
import type { GitChange } from "./git-changes";
import { planGitUndo, undoInGit } from "./git-undo";
import { History, indexOf, isUndo, type Revision } from "./history";
import { reportOf } from "./report";
import { dropDeadPointers, restore, restoreFolders } from "./restore";
import type { CopyStore } from "./store";
import { keepUnsent } from "./unsent";
import { FOLDER, isCopied, isKind, isSame, type Version, type Difference } from "./version";
import { saveWatch, settle, type Watch } from "./watch";

/** From the file as it is to the file as it was. `isEditedSince`: that takes away more than the chosen steps did. */
export type Reversal = Difference & { isEditedSince: boolean };

export type UndoPlan = {
  /** Oldest first. */
  revisions: Revision[];
  reversals: Reversal[];
  inGit: GitChange[];
  /** By path: why it cannot be put back. */
  obstacles: Map<string, string>;
  present: FreshCopy;
};

/** A person waits for this, and no client's timeout does. */
const deadline = (): number => Date.now() + 600_000;

/** What it takes to put files back as they were before the first of these revisions. It changes none of them. */
export async function planUndo(store: CopyStore, chosen: Revision[]): Promise<UndoPlan> {
  const revisions = chosen.toSorted((one, other) => one.started - other.started);
  const { workspace = "", started = 0 } = revisions[0] ?? {};
  const ids = new Set(revisions.map(({ id }) => id));
  // What an undo has since done to these files is no edit.
  const undos = History.of(store, workspace).revisions((one) => isUndo(one) && one.ended > started && !ids.has(one.id));
  const chains = new Map<string, { first: Version | null; last: Version | null; isBroken: boolean }>();
  const steps = [...revisions, ...undos].flatMap(({ id, started, changes }) =>
    changes.filter(({ git }) => !git).map((change) => ({ ...change, id, time: change.since ?? started })),
  );
  for (const { id, path, before, after } of steps.sort((one, other) => one.time - other.time)) {
    const chain = chains.get(path);
    // Calls that ran side by side may each have seen the same change.
    if (chain) chain.isBroken ||= !isSame(chain.last, before) && !isSame(chain.last, after);
    if (chain) chain.last = after;
    else if (ids.has(id)) chains.set(path, { first: before, last: after, isBroken: false });
  }

  const obstacles = new Map<string, string>();
  const paths = [...chains].flatMap(([path, { first }]) => (isKind(first, FOLDER) ? [] : path));
  const present = await makeCopy(store, { roots: [], paths }, deadline(), { files: {}, heads: {} });
  const reversals = [...chains].flatMap(([path, { first, last, isBroken }]): Reversal[] => {
    const now = present.files[path] ?? null;
    if (isSame(now, first)) return [];
    if (first && !isCopied(first)) obstacles.set(path, "no copy of it was kept");
    else if (now && !isCopied(now)) obstacles.set(path, "it is now too large to keep a copy of");
    else return [{ path, before: now, after: first, isEditedSince: now !== null && (isBroken || !isSame(now, last)) }];
    return [];
  });
  const wanted = await planGitUndo(store, revisions, deadline());
  for (const { path, git } of wanted) if (!git.isKept) obstacles.set(path, "no copy of it was kept");
  return { revisions, reversals, inGit: wanted.filter(({ git }) => git.isKept), obstacles, present };
}

/** Carries a plan out, as a step of its own that can be undone in turn. A file that has changed meanwhile is left. */
export async function undo(
  store: CopyStore,
  plan: UndoPlan,
): Promise<{ revision: Revision; failures: Map<string, string>; notes: string[] }> {
  const { revisions, reversals } = plan;
  const extent = { roots: [], paths: reversals.map(({ path }) => path) };
  const copy = await makeCopy(store, extent, deadline(), { files: {}, heads: {} });
  const isAsShown = ({ path, before }: Reversal): boolean => isSame(copy.files[path] ?? null, before);
  const sources = revisions.flatMap((revision) =>
    revision.sources.map((source) => ({
      ...source,
      cause: source.cause === "undo" ? ("redo" as const) : ("undo" as const),
    })),
  );
  const { workspace = "", started: since = 0, id: first = "" } = revisions[0] ?? {};
  const watch: Watch = {
    id: `undo_${randomHex(8)}`,
    run: "",
    says: `Undo ${revisions.every(({ id }) => id === first) ? first : `the run ${revisions[0]?.run ?? ""}`}`,
    workspace,
    started: Date.now(),
    sources: [...new Map(sources.map((source) => [source.case, source])).values()],
    extent,
    copy,
    foreseen: { files: [], sweeps: true },
  };
  const name = watchName("undo", watch.id);
  saveWatch(store, name, watch);
  // Committed files come back through their repository, and an index may be found through a file.
  const isStaged = ({ git }: GitChange): boolean => git.type === "staged";
  const inHistory = await undoInGit(
    store,
    plan.inGit.filter((step) => !isStaged(step)),
    deadline(),
  );
  const inFiles = await restore(store, reversals.filter(isAsShown), since);
  const plain = dropDeadPointers(reversals.filter((one) => isAsShown(one) && !inFiles.has(one.path)));
  restoreFolders(revisions.flatMap(({ folders = [] }) => folders));
  const inIndex = await undoInGit(store, plan.inGit.filter(isStaged), deadline());
  const failures = new Map([...inHistory.failures, ...inFiles, ...inIndex.failures]);
  for (const { path } of reversals.filter((one) => !isAsShown(one))) failures.set(path, "it changed just now");

  const { revision, texts } = await settle(store, watch, deadline(), { done: [...inHistory.done, ...inIndex.done] });
  store.remove(`watched/${name}`);
  const history = History.of(store, workspace);
  for (const { cause, ...source } of revision.sources) {
    const ofCase = [...history.revisions(({ id }) => id === source.case)];
    const own = revision.changes.filter(({ path }) => ofCase.some((one) => indexOf(one).has(path)));
    if (own.length === 0) continue;
    const changes = await reportOf({ ...revision, changes: own }, texts, deadline());
    keepUnsent(store, { source, notice: { type: "changes", case: source.case, cause, changes } });
  }
  const notes = plain.map((folder) => `Git no longer knows ${folder} as a worktree, so it is now a plain folder.`);
  return { revision, failures, notes: [...inHistory.notes, ...notes] };
}
