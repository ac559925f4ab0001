import { join } from "node:path";
import { git, GitRefusal, joinedBy, tryGit } from "./git";
import { pathFrom } from "./version";

// The commits by which a repository's history is reached. `folder` is always a git folder, such as `.git`.

/** A ref, `HEAD`, or one entry of the stash with its message. */
export type Tip = { name: string; id: string; message?: string };

export const STASH = "refs/stash";
export const isRemote = ({ name }: Tip): boolean => name.startsWith("refs/remotes/");
/** Other refs are some tool's bookkeeping. */
const OF_PEOPLE = /^(?:HEAD$|refs\/(?:heads\/|tags\/|stash$))/;

/** Its working tree may be gone, and the agent may have written its hooks. */
export const inGitFolder = (folder: string): string[] =>
  ["-C", folder].concat("--git-dir=. --work-tree=. -c core.hooksPath=/dev/null".split(" "));

/** Undefined if git will not open the repository, or a ref names an object that is not there. */
export async function tipsOf(folder: string, deadline: number): Promise<Tip[] | undefined> {
  const ask = (words: string): ReturnType<typeof tryGit> =>
    tryGit([...inGitFolder(folder), ...words.split(" ")], { deadline });
  const { output, code, failure } = await ask("show-ref --head");
  if (failure && !(failure instanceof GitRefusal)) throw failure;
  if (failure && code !== 1) return undefined;
  const lines = output.toString("latin1").matchAll(/(\w+) ([^\n]+)\n/g);
  const tips = Array.from(lines, ([, id = "", name = ""]) => ({ name: pathFrom(name), id }));
  if (!tips.some(({ name }) => name === STASH)) return tips;
  const log = await ask(`log --walk-reflogs --no-show-signature --format=%H%x20%gs ${STASH} --`);
  const entries = String(log.output).matchAll(/(\w+) ([^\n]*)\n/g);
  const stashes = Array.from(entries, ([, id = "", message]) => ({ name: STASH, id, message }));
  return stashes.length > 0 ? [...tips.filter(({ name }) => name !== STASH), ...stashes.reverse()] : tips;
}

/** Those of `tips` that none of `present` leads to. `isPruned`: the commit itself is gone. */
export async function unreached(
  folder: string,
  tips: Tip[],
  present: Tip[],
  deadline: number,
): Promise<(Tip & { isPruned: boolean })[]> {
  const held = new Set(present.map(({ id }) => id));
  const named = new Set(tips.flatMap(({ name, id }) => (name === "HEAD" ? [] : id)));
  const doubtful = tips.filter(
    ({ name, id }) => OF_PEOPLE.test(name) && !held.has(id) && !(name === "HEAD" && named.has(id)),
  );
  if (doubtful.length === 0) return [];
  const ask = async (words: string, lines: string[]): Promise<string[]> => {
    const args = [...inGitFolder(folder), ...words.split(" ")];
    return String(await git(args, { input: joinedBy("\n", lines), deadline })).split("\n");
  };
  const wanted = doubtful.map(({ id }) => `${id}^{}`);
  const [commits, beyond] = await Promise.all([
    ask("cat-file --batch-check=%(objectname)", wanted),
    ask("rev-list --ignore-missing --stdin", [...wanted, ...[...held].map((id) => `^${id}`)]).then(
      (ids) => new Set(ids),
      // Some of their history is gone.
      (error: unknown) => (error instanceof GitRefusal ? undefined : Promise.reject(error as Error)),
    ),
  ]);
  return doubtful.flatMap((tip, at) => {
    const commit = commits[at] ?? "";
    const isPruned = commit.endsWith("missing");
    return isPruned || (beyond?.has(commit) ?? true) ? [{ ...tip, isPruned }] : [];
  });
}

/** A tip's own name if that is free, or else a name below `prefix`. */
export function freeName({ name }: Tip, present: Tip[], prefix: string): string {
  const isFree = (one: string): boolean =>
    !present.some((tip) => `${tip.name}/`.startsWith(`${one}/`) || one.startsWith(`${tip.name}/`));
  if (name === STASH || (name !== "HEAD" && isFree(name))) return name;
  const [, kind = "refs/heads/", rest = "detached"] = /^(refs\/\w+\/)(.*)/s.exec(name) ?? [];
  for (let count = 1; ; count++) {
    const other = `${kind}${prefix}${count > 1 ? `-${count}` : ""}/${rest}`;
    if (isFree(other)) return other;
  }
}

/** Adds a tip with the objects that it needs from `borrowed`. It never moves a branch or a tag. */
export async function addTip(folder: string, tip: Tip, present: Tip[], borrowed: string[]): Promise<void> {
  const where = inGitFolder(folder);
  const input = joinedBy("\n", [tip.id, ...present.map(({ id }) => `^${id}`)]);
  const pack = join(folder, "objects/pack/pack");
  await git([...where, "pack-objects", "--quiet", "--revs", "--non-empty", pack], { input, borrowed });
  const order = joinedBy("\n", [`${tip.name === STASH ? "update" : "create"} ${tip.name} ${tip.id}`]);
  const reason = ["--create-reflog", "-m", tip.message || "countersign undo"];
  await git([...where, "update-ref", ...reason, "--stdin"], { input: order });
}

/** As a person would say it, such as `branch main`. */
export function describeTip({ name, id }: Tip): string {
  if (name === STASH || name === "HEAD") return `${name === STASH ? "stash" : "commit"} ${id.slice(0, 7)}`;
  return name.replace(/^refs\/heads\//, "branch ").replace(/^refs\/tags\//, "tag ");
}
