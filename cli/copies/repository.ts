import { join, relative, sep } from "node:path";
import { git, joinedBy, readObjects, tryGit } from "./git";
import type { CopyStore } from "./store";
import { bytesOf, pathFrom, type Version } from "./version";

// What a person's repository says of its files. Nothing here writes to it.

const SUBMODULE = "160000";

export type Survey = {
  repository: string;
  /** Empty before the first commit. */
  head: string;
  /** The tracked files that may differ from it. */
  suspects: Map<string, { committed: Version | null; state: "changed" | "gone" | "unwatched" }>;
  /** What the index alone holds: it is neither committed nor in the file. */
  staged: Map<string, Version>;
  /** The file as the index has it. */
  entryOf: (path: string) => Version | null;
  /** Ignored ones too. A folder stands for all that it holds. */
  untracked: string[];
  submodules: string[];
  /** Whether git tracks the file, or something in the folder. */
  tracks: (path: string) => boolean;
  /** How many files it tracks. */
  count: () => number;
  /** Every tracked file as the index has it, unless there are more than `max`. `names` picks some, as Latin-1. */
  tracked: (max: number, names?: Set<string>) => [path: string, version: Version][] | undefined;
};

export const nameIn = (repository: string, path: string): string => relative(repository, path).split(sep).join("/");

function committed(repository: string, mode = "", id = ""): Version | null {
  return /^0+$/.test(mode) || mode === SUBMODULE ? null : { mode: parseInt(mode, 8), id, repository, saved: true };
}

/** Asks about these paths only. Its two questions are the two halves of `git status`, put side by side. */
export async function survey(
  repository: string,
  paths: string[],
  isWhole: boolean,
  deadline: number,
  where = ["-C", repository],
): Promise<Survey> {
  const names = paths.includes(repository) ? [] : paths.map((path) => nameIn(repository, path));
  const ask = async (words: string): Promise<string> => {
    const args = [...where, "--literal-pathspecs", ...words.split(" "), "-z", "--", ...names];
    return `\0${(await git(args, { deadline })).toString("latin1")}`;
  };
  const [listing, status] = await Promise.all([
    ask(`ls-files --full-name --stage -v${isWhole ? " --others --directory" : ""}`),
    ask("status --porcelain=v2 --branch --no-ahead-behind --no-renames --untracked-files=no --ignore-submodules=all"),
  ]);
  const pathOf = (name = ""): string => join(repository, pathFrom(name.replace(/\/$/, "")));

  const suspects: Survey["suspects"] = new Map();
  const submodules: string[] = [];
  // A status passes over the files that a person has marked to be assumed unchanged, or to be skipped.
  for (const [, mode, id, name] of listing.matchAll(/\0(?:[a-zS] |. (?=160000))(\d+) (\w+) \d\t([^\0]*)/g)) {
    if (mode === SUBMODULE) submodules.push(pathOf(name));
    else suspects.set(pathOf(name), { committed: committed(repository, mode, id), state: "unwatched" });
  }
  const CHANGED = /\0(?:1 .(.) \S+ (\d+) \d+ \d+ (\w+) \w+|u .. \S+ \d+ (\d+) \d+ \d+ \w+ (\w+) \w+) ([^\0]*)/g;
  for (const [, state, mode, id, ourMode, ourId, name] of status.matchAll(CHANGED)) {
    suspects.set(pathOf(name), {
      committed: committed(repository, mode ?? ourMode, id ?? ourId),
      state: state === "D" ? "gone" : "changed",
    });
  }
  const indexed = (mode = "", id = ""): Version | null =>
    mode === SUBMODULE ? null : { mode: parseInt(mode, 8), id, repository, raw: true };
  const staged: Survey["staged"] = new Map();
  for (const [, mode, id, name] of status.matchAll(/\0(?:1 [AMT][^.]) \S+ \d+ (\d+) \d+ \w+ (\w+) ([^\0]*)/g)) {
    const version = indexed(mode, id);
    if (version) staged.set(pathOf(name), version);
  }
  return {
    repository,
    staged,
    entryOf(path) {
      const end = listing.indexOf(` 0\t${bytesOf(nameIn(repository, path)).toString("latin1")}\0`);
      const [, mode, id] = listing.slice(listing.lastIndexOf("\0", end), end).split(" ");
      return end < 0 ? null : indexed(mode, id);
    },
    head: /\0# branch\.oid (\w+)/.exec(status)?.[1] ?? "",
    suspects,
    untracked: Array.from(listing.matchAll(/\0\? ([^\0]*)/g), ([, name]) => pathOf(name)),
    submodules,
    tracked(max, names) {
      const entries: string[][] = [];
      for (const entry of listing.matchAll(/\0H (\d+) (\w+) 0\t([^\0]*)/g))
        if (names?.has(entry[3] ?? "") !== false && entries.push(entry) > max) return;
      return entries.flatMap(([, mode, id, name]) => {
        const version = committed(repository, mode, id);
        return version ? [[pathOf(name), version]] : [];
      });
    },
    count: () => listing.split("\0H ").length - 1,
    tracks(path) {
      const name = bytesOf(nameIn(repository, path)).toString("latin1");
      return name === "" ? listing.includes("\t") : listing.includes(`\t${name}\0`) || listing.includes(`\t${name}/`);
    },
  };
}

/** Those that match a rule for ignoring: tracked or not, unless `untrackedOnly`. */
export async function ignoredAmong(
  repository: string,
  paths: string[],
  deadline: number,
  untrackedOnly = false,
  where = ["-C", repository],
): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // With a folder in front, no name is taken for a pathspec's magic.
  const names = paths.map((path) => `./${nameIn(repository, path)}`);
  const args = [...where, "check-ignore", ...(untrackedOnly ? [] : ["--no-index"]), "--stdin", "-z"];
  const { output, code, failure } = await tryGit(args, { input: joinedBy("\0", names), deadline });
  if (failure && code !== 1) throw failure;
  const ignored = new Set(output.toString("latin1").split("\0").map(pathFrom));
  return new Set(paths.filter((_, at) => ignored.has(names[at] ?? "")));
}

/** The files that differ between two commits, each with both its versions. */
export async function betweenCommits(
  repository: string,
  [from, to]: [string, string],
  deadline: number,
  borrowed: string[],
): Promise<Map<string, [Version | null, Version | null]>> {
  const where = ["-C", repository];
  const nothing = from && to ? "" : String(await git([...where, "hash-object", "-t", "tree", "--stdin"])).trim();
  const output = await git([...where, "diff-tree", "-r", "-z", from || nothing, to || nothing], { deadline, borrowed });
  const lines = output.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g);
  return new Map(
    Array.from(lines, ([, oldMode, newMode, oldId, newId, name = ""]) => [
      join(repository, pathFrom(name)),
      [committed(repository, oldMode, oldId), committed(repository, newMode, newId)],
    ]),
  );
}

/** The names of all the contents that the latest stash holds, of tracked files, of the index and of others. */
export async function stashed(repository: string, deadline: number): Promise<Set<string>> {
  const ask = (...words: string[]): ReturnType<typeof tryGit> => tryGit(["-C", repository, ...words], { deadline });
  const answers = await Promise.all([
    ask("diff-tree", "-r", "refs/stash^", "refs/stash", "--"),
    ask("diff-tree", "-r", "refs/stash^", "refs/stash^2", "--"),
    ask("ls-tree", "-r", "refs/stash^3"),
  ]);
  return new Set(answers.flatMap(({ output }) => String(output).match(/\b[\da-f]{40,64}\b/g) ?? []));
}

/** A committed file as a checkout would write it, with its line endings and filters. */
export function checkedOut(repository: string, path: string, id: string, borrowed: string[]): Promise<Buffer> {
  return git(["-C", repository, "cat-file", "--filters", `--path=${nameIn(repository, path)}`, id], { borrowed });
}

/** Contents as they are stored, by id. What a repository has lost is read from what was kept of it. */
export async function readVersions(
  store: CopyStore,
  versions: Version[],
  deadline?: number,
): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  const places = [...new Set(versions.map(({ repository }) => repository))];
  const readAt = async (place: string | undefined): Promise<void> => {
    const ids = versions.flatMap(({ id, repository }) => (repository === place ? (id ?? []) : []));
    const borrowed = place === undefined ? [] : store.kept();
    const own = place === undefined ? undefined : readObjects(["-C", place], ids, { deadline, borrowed });
    const read = (await own?.catch(() => undefined)) ?? (await store.get(ids, deadline, borrowed));
    for (const [at, bytes] of read.entries()) if (bytes) contents.set(ids[at] ?? "", bytes);
  };
  await Promise.all(places.map(readAt));
  return contents;
}
