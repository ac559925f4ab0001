import { lstatSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "@/lib/base/path";
import type { Backlog } from "@/lib/client/agent-run";
import type { CaseView } from "@/lib/client/views/cases";
import type { Action, Facts, FileFact, ToolKind } from "@/lib/schema/action";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import type { PathUse } from "./facts";
import { followLinks } from "./links";
import { expandHome } from "./workspace";

// How the hook and the gateway use the copies that make a call undoable. `cli/copies` keeps them.

/** What a call may change: these paths and, with `anywhere`, any other. `outlasts`: it leaves something running. */
export type Touch = { paths: string[]; anywhere: boolean; outlasts?: boolean };

export type Copied = {
  /** Why a call that may change anything has no copy of everything. */
  uncopied?: string;
  factOf(realPath: string): Partial<FileFact>;
  /** To be called once the call is allowed, and before it runs. */
  watch(view: CaseView): Promise<void>;
};

/** `warning` is for the agent, where its call lost work. */
export type Watched = { changes: ActualChanges; warning?: string };

export interface Copies {
  readonly folder: string;
  copy(run: string, workspace: string[], touch: Touch): Promise<Copied>;
  /** Those of these real paths that git ignores and does not track. */
  ignoredIn(repository: string, paths: string[]): Promise<string[]>;
  finish(caseId: string): Promise<Watched | undefined>;
  handOver(backlog: Backlog): Promise<void>;
}

/** For a tool that is no shell. One that neither only reads nor names its files may change any. */
export function touchOf(kind: ToolKind | undefined, uses: PathUse[]): Touch {
  const paths = uses.flatMap(({ path, changes }) => (changes ? path : []));
  return { paths, anywhere: kind !== "read" && (paths.length === 0 || kind === "execute") };
}

type Call = { run: string; workspace: string[]; cwd: string; touch: Touch };

/** Where the folder cannot be reached, no call can reach it either. */
function whereItLeads(folder: string): string {
  try {
    return followLinks(folder);
  } catch {
    return folder;
  }
}

/** By a path in the copies, however it is spelled, by the gate's folder as a whole, or by a pattern in that. */
function reaches(folder: string, paths: string[], text: string, workspace: string[]): boolean {
  if (/\$\{?COUNTERSIGN_HOME\W{1,4}copies\b/.test(text)) return true;
  return [folder, whereItLeads(folder)].some((one) => {
    const home = dirname(one);
    if (text.includes(one) || paths.some((path) => isWithin(path, one))) return true;
    const isPattern = text.split(`${home}/`).some((rest, at) => at > 0 && /^[\w.]*[*?[{]/.test(rest));
    return (isPattern || paths.includes(home)) && !workspace.some((root) => isWithin(root, home));
  });
}

/** Keeps a copy of what a call may change, and adds to its facts what that showed. A call that only reads costs nothing. */
export async function withCopy(
  copies: Pick<Copies, "folder" | "copy" | "ignoredIn">,
  { args, facts }: Action & { facts: Facts },
  { run, workspace, cwd, touch }: Call,
): Promise<{ facts: Facts; copied?: Copied }> {
  const known = Object.entries(facts.files ?? {}).map(([spelling, fact]) => ({
    fact,
    spelling,
    real: fact.realPath ?? spelling,
  }));
  if (
    reaches(
      copies.folder,
      known.map(({ real }) => real),
      JSON.stringify(args),
      workspace,
    )
  )
    return { facts: { ...facts, copies: { reached: true } } };

  const touched = known.filter(({ spelling }) => touch.paths.includes(spelling));
  if (touched.length === 0 && !touch.anywhere) return { facts };
  // A call may mean a link itself, or where it leads.
  const places = touched.map(({ spelling, real }) => {
    const path = resolve(cwd, expandHome(spelling));
    return path === real ? real : join(followLinks(dirname(path)), basename(path));
  });
  const paths = [...new Set([...touched.map(({ real }) => real), ...places])];
  const within = (root: string): string[] =>
    touched.flatMap(({ fact, real }) => (fact.repository === root ? real : []));
  const repositories = [...new Set(touched.flatMap(({ fact }) => fact.repository ?? []))];
  const [copied, ...answers] = await Promise.all([
    copies.copy(run, workspace, { ...touch, paths }),
    ...repositories.map((root) => copies.ignoredIn(root, within(root))),
  ]);
  const ignored = new Set(answers.flat());
  const told = touched.flatMap(({ fact, spelling, real }, index): [string, FileFact][] => {
    const at = places[index] ?? real;
    const isLink = at !== real && lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink();
    const link = isLink && { link: { at, copied: copied.factOf(at).copied === true } };
    return [
      [
        spelling,
        { ...fact, ...(fact.exists && copied.factOf(real)), ...link, ...(ignored.has(real) && { ignored: true }) },
      ],
    ];
  });
  return {
    copied,
    facts: {
      ...facts,
      ...(facts.files && { files: { ...facts.files, ...Object.fromEntries(told) } }),
      ...(copied.uncopied !== undefined && { copies: { uncopied: copied.uncopied } }),
    },
  };
}
