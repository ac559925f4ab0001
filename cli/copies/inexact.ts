import { join } from "node:path";
import { digest } from "./folder";
import { git, joinedBy } from "./git";
import { gitFolderOf } from "./git-folder";
import type { Survey } from "./repository";
import type { CopyStore } from "./store";
import { isKind, LINK, type Version } from "./version";
import { stampOf, statOf } from "./walk";

// Git calls a file unchanged even where it would bring it back otherwise: with other line endings, without what a
// filter strips, or with another mode. To find those takes a look at every file.

/** With more files, that look would cost more than all the rest of a copy, so it is not taken before every call. */
export const MAX_TRACKED = 3000;
const MAX_LARGE_TRACKED = 50_000;
const MAX_LARGE_BYTES = 64 * 1024 * 1024;
/** Larger ones are mostly those that a filter keeps elsewhere, as Git LFS does. */
const MAX_FILTERED_BYTES = 10 * 1024 * 1024;

/** `wanted` need a copy. `filtered` are left to git's filters. Every other file is as git stores it, to the byte. */
type Inexact = { wanted: string[]; filtered: string[] };

export async function inexactIn(repository: string, clean: [string, Version][], deadline: number): Promise<Inexact> {
  const input = joinedBy(
    "\n",
    clean.map(([, { id = "" }]) => id),
  );
  const answer = await git(["-C", repository, "cat-file", "--batch-check=%(objectsize)"], { input, deadline });
  const sizes = String(answer).split("\n").map(Number);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- No other thread of ours makes files, and nothing else tells it.
  const allowed = ~process.umask();
  const found: Inexact = { wanted: [], filtered: [] };
  for (const [at, [path, committed]] of clean.entries()) {
    const stats = statOf(path);
    if (!stats?.isFile()) continue;
    const mode = (committed.mode & 0o100 ? 0o777 : 0o666) & allowed;
    const isConverted = stats.size !== sizes[at] || isKind(committed, LINK);
    if (stats.size > MAX_FILTERED_BYTES) found.filtered.push(...(isConverted ? [path] : []));
    else if (isConverted || (stats.mode & 0o7777) !== mode) found.wanted.push(path);
  }
  return found;
}

/**
 * Looks once for each state of the index. Until that changes, git doubts any file whose size does.
 * Undefined where there are too many files to look at, or to copy before every call.
 */
export async function inexactInLarge(
  store: CopyStore,
  root: string,
  asked: Survey,
  deadline: number,
): Promise<Inexact | undefined> {
  const { folder, own } = gitFolderOf(asked.repository);
  const [name, index] = [`stamps/inexact-${digest(root)}`, stampOf(statOf(join(folder, own, "index")))];
  const known = store.read(name) as { index: string; found?: Inexact } | undefined;
  if (known?.index === index) return known.found;
  const tracked = asked.tracked(MAX_LARGE_TRACKED);
  const all = tracked && (await inexactIn(asked.repository, tracked, deadline));
  const bytes = all?.wanted.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0) ?? 0;
  const found = all && all.wanted.length <= MAX_TRACKED && bytes <= MAX_LARGE_BYTES ? all : undefined;
  store.write(name, { index, found });
  return found;
}
