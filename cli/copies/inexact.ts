import { git, joinedBy } from "./git";
import { isKind, LINK, type Version } from "./version";
import { statOf } from "./walk";

// Git calls a file unchanged even where it would bring it back otherwise: with other line endings, without what a
// filter strips, or with another mode. To find those takes a look at every file.

/** With more files, that look would cost more than all the rest of a copy. */
export const MAX_TRACKED = 3000;
/** Larger ones are mostly those that a filter keeps elsewhere, as Git LFS does. */
const MAX_FILTERED_BYTES = 10 * 1024 * 1024;

/** `wanted` need a copy. `filtered` are left to git's filters. Every other file is as git stores it, to the byte. */
type Inexact = { wanted: string[]; filtered: string[] };

export async function inexactIn(
  repository: string,
  clean: [string, Version][],
  wantsAll: boolean,
  deadline: number,
): Promise<Inexact> {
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
    if (wantsAll && stats?.isSymbolicLink()) found.wanted.push(path);
    if (!stats?.isFile()) continue;
    const mode = (committed.mode & 0o100 ? 0o777 : 0o666) & allowed;
    const isConverted = stats.size !== sizes[at] || isKind(committed, LINK);
    if (stats.size > MAX_FILTERED_BYTES) found.filtered.push(...(isConverted ? [path] : []));
    else if (wantsAll || isConverted || (stats.mode & 0o7777) !== mode) found.wanted.push(path);
  }
  return found;
}
