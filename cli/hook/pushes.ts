import { resolve } from "node:path";
import { MAX_ACCOUNT_ITEMS } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import type { CaseView } from "@/lib/client/views/cases";
import type { Commits, Push } from "@/lib/schema/account";
import type { Action } from "@/lib/schema/action";
import type { Effect } from "@/lib/schema/effect";
import { LABEL } from "@/lib/schema/labels";
import { repositoryOf } from "@/server/gateway/repository";
import { git } from "../copies/git";
import { branchAt } from "./checkout";

// Which commits a push would send, by what this machine last heard of the remote. It asks no remote.

const GIT_MS = 3000;
const MAX_SUBJECT_CHARS = 1000;
/** With these, the branches that a push names are not what it sends. */
const SENDS_OTHERWISE = /(?:^|\s)(?:--(?:all|branches|mirror|tags|delete|prune)|-[a-z]*d[a-z]*)(?=\s|$)/;
const SWITCHES = /^(?:git (?:checkout|switch)|gh pr checkout)\b/;

type Ask = (...words: string[]) => Promise<string>;

/** Nothing where it cannot be sure, since the case then says that the commits are not known. */
export async function pushesOf(
  { effects = [] }: Pick<CaseView, "effects">,
  { args }: Action,
  cwd: string,
): Promise<Push[] | undefined> {
  const pushes = effects.filter(({ operation }) => /^git push\b/.test(operation));
  const text = Object.values(args)
    .flat()
    .filter((value) => typeof value === "string")
    .join(" ");
  const words = [...text.matchAll(/\bpush\b([^;&|\n]*)/g)]
    .map(([, rest]) => rest)
    .join(" ")
    .replace(/["']/g, "");
  if (pushes.length === 0 || SENDS_OTHERWISE.test(words) || effects.some(({ operation }) => SWITCHES.test(operation)))
    return undefined;
  const deadline = Date.now() + GIT_MS;
  const found = await Promise.all(pushes.map((push) => branchesOf(push, words.split(/\s+/), cwd, deadline)));
  return found.flat().slice(0, MAX_ACCOUNT_ITEMS);
}

async function branchesOf({ on }: Effect, words: string[], cwd: string, deadline: number): Promise<Push[]> {
  const keys = (label: string): string[] => on.flatMap((thing) => (thing.label === label ? thing.key : []));
  const folder = resolve(cwd, keys(LABEL.folder)[0] ?? ".");
  const root = repositoryOf(folder);
  if (root === undefined || (keys("tag").length > 0 && keys("branch").length === 0)) return [];
  const ask: Ask = async (...asked) => String(await git(["-C", root, ...asked], { deadline })).trim();
  const current = branchAt(folder) ?? "";
  const [usualRemote, usualRef] = (
    await ask("for-each-ref", "--format=%(push:remotename)%00%(push)", `refs/heads/${current}`)
  ).split("\0");
  const named = words.filter((word) => word && !word.startsWith("-"));
  // With no remote or no branch among its words, git's settings choose.
  const remote = named.length === 0 && usualRemote ? usualRemote : (keys("remote")[0] ?? "origin");
  const usual =
    named.length < 2 &&
    usualRef?.startsWith(`refs/remotes/${remote}/`) &&
    usualRef.slice(`refs/remotes/${remote}/`.length);
  const branches = keys("branch").length > 0 ? keys("branch") : ["HEAD"];
  return Promise.all(
    branches.map((key) => {
      const local = key === "HEAD" ? current : key;
      const mapped = named.find((word) => word.endsWith(`:${local}`) || word.endsWith(`:refs/heads/${local}`));
      const source = mapped?.replace(/^\+|:[^:]*$/g, "") ?? `refs/heads/${local}`;
      return pushOf(ask, source, remote, usual || local);
    }),
  );
}

async function pushOf(ask: Ask, source: string, remote: string, branch: string): Promise<Push> {
  const commitOf = (name: string): Promise<string> =>
    ask("rev-parse", "--verify", "--end-of-options", `${name}^{commit}`);
  const [tip, theirs] = await Promise.all([
    commitOf(source),
    commitOf(`refs/remotes/${remote}/${branch}`).catch(() => ""),
  ]);
  const [sends, behind] = await Promise.all([
    commitsIn(ask, tip, theirs || `--remotes=${remote}`),
    theirs ? commitsIn(ask, theirs, tip) : { count: 0, first: [] },
  ]);
  return { remote, branch, isNew: !theirs, sends, behind };
}

/** By `rev-list`, since `log` would run a program that the repository's settings name. */
async function commitsIn(ask: Ask, tip: string, without: string): Promise<Commits> {
  const [count, listed] = await Promise.all([
    ask("rev-list", "--count", tip, "--not", without),
    ask("rev-list", `--max-count=${MAX_ACCOUNT_ITEMS}`, "--format=%h%x00%an%x00%s", tip, "--not", without),
  ]);
  const first = listed.split("\n").flatMap((line) => {
    const [id = "", author, subject = ""] = line.split("\0").map((field) => clip(field, MAX_SUBJECT_CHARS));
    return author === undefined ? [] : { id, author, subject };
  });
  return { count: Number(count), first };
}
