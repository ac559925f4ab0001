import { join } from "node:path";
import { digest } from "./folder";
import { git, joinedBy } from "./git";
import { gitFolderOf } from "./git-folder";
import { nameIn, type Survey } from "./repository";
import type { CopyStore } from "./store";
import { isKind, LINK, pathFrom, type Version } from "./version";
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

/** `index`: its stamp at the last look. `found`: absent if there is too much to look at, or to copy before every call. */
type LastLook = { index: string; found?: Inexact };

/** Looks only at files whose entry in the index is new. Until that changes, git doubts any file whose size does. */
export async function inexactInLarge(
  store: CopyStore,
  root: string,
  asked: Survey,
  deadline: number,
): Promise<Inexact | undefined> {
  const { repository } = asked;
  const { folder, own } = gitFolderOf(repository);
  const [name, index] = [`stamps/inexact-${digest(root)}`, stampOf(statOf(join(folder, own, "index")))];
  const last = store.read(name) as LastLook | undefined;
  if (last?.index === index) return last.found;
  // Past the limit, even the listing would cost too much.
  if (asked.count() > MAX_LARGE_TRACKED) return void store.write(name, { index });

  const earlier = (store.read(`${name}-entries`) ?? { listing: "", wanted: [], filtered: [] }) as Inexact & {
    listing: string;
  };
  // Each name is followed by lines with the times and the size that its file had when git last read it.
  const args = [
    "-C",
    repository,
    "--literal-pathspecs",
    "ls-files",
    "--debug",
    "-z",
    "--",
    nameIn(repository, root) || ".",
  ];
  const listing = (await git(args, { deadline })).toString("latin1");
  const entriesIn = (text: string): string[] => text.match(/[^\0]+\0(?: {2}\w+: .*\n)+/g) ?? [];
  const gone = new Set(entriesIn(earlier.listing));
  const nameOf = (entry: string): string => entry.slice(0, entry.indexOf("\0"));
  const fresh = new Set(entriesIn(listing).flatMap((entry) => (gone.delete(entry) ? [] : nameOf(entry))));
  const stale = new Set([...gone].map((entry) => join(repository, pathFrom(nameOf(entry)))));
  const more = await inexactIn(repository, asked.tracked(Infinity, fresh) ?? [], deadline);
  const wanted = [...earlier.wanted.filter((path) => !stale.has(path)), ...more.wanted];
  const filtered = [...earlier.filtered.filter((path) => !stale.has(path)), ...more.filtered];
  store.write(`${name}-entries`, { listing, wanted, filtered });

  const fits =
    wanted.length <= MAX_TRACKED && wanted.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0) <= MAX_LARGE_BYTES;
  const found = fits ? { wanted, filtered } : undefined;
  store.write(name, { index, found });
  return found;
}
