import { existsSync, realpathSync } from "node:fs";
import { own, type JsonObject } from "@/lib/base/json";
import { isWithin, resolvePath } from "@/lib/base/path";
import type { ManifestView } from "@/lib/client/views/runs";
import type { PathRead } from "@/lib/policy/paths-read";
import { respelled } from "@/lib/policy/spellings";
import { findDescription } from "@/lib/policy/tool-names";
import type { Action, Facts } from "@/lib/schema/action";
import { touchOf, type Touch } from "@/server/gateway/copies";
import { describedIn, type Described } from "@/server/gateway/described";
import { usesOf, type PathUse } from "@/server/gateway/facts";
import { readsOf } from "@/server/gateway/guarded";
import { expandHome } from "@/server/gateway/workspace";
import { commandOf } from "@/lib/analysis/command/tool-command";
import { meansItself } from "./brackets";
import { branchAt, worktreesAmong } from "./checkout";
import type { Scene } from "./event";
import { releasesFor, type Line } from "./installs";
import { localFacts } from "./local-facts";

/** The arguments by which clients let a command go on after its result. */
const IN_BACKGROUND = ["run_in_background", "is_background", "isBackground"];

export function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

/** By its usual name, each client's own folder. A variable or a link may put it elsewhere. */
export function clientFolders(): [string, string][] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, COPILOT_HOME, GEMINI_CLI_HOME } = process.env;
  const moved = {
    ".claude": CLAUDE_CONFIG_DIR,
    ".codex": CODEX_HOME,
    ".copilot": COPILOT_HOME,
    ".cursor": undefined,
    ".gemini": GEMINI_CLI_HOME && `${GEMINI_CLI_HOME}/.gemini`,
  };
  const home = realFolder(expandHome("~"));
  return Object.entries(moved).map(([name, at]) => [
    name,
    realFolder(at?.startsWith("/") ? resolvePath(at, home) : `${home}/${name}`),
  ]);
}

/** The action with what its paths hold at this moment, and what it may change. `start` is the folder that the run began in. */
export async function look(
  { tool, args }: Action,
  { cwd: given, roots, subagent }: Scene,
  manifest: ManifestView,
  start: string | null,
): Promise<{ seen: Action & { facts: Facts }; touch: Touch; reads: PathRead[] }> {
  const described = await describedIn(manifest, { tool, args });
  const cwd = realFolder(given);
  const named = usesOf(described?.paths ?? [], args);
  const command = described && (await reachedBy(described, respelled(described, args), cwd, manifest));
  const facts = await localFacts([...named, ...(command?.uses ?? [])], cwd, [start ?? cwd, ...roots]);
  const touch = command?.touch ?? touchOf(described?.kind, named);
  const places = Object.entries(facts.files ?? {}).map(([spelling, { realPath }]) => realPath ?? spelling);
  const worktrees = described?.kind === "read" ? [] : worktreesAmong(start ?? cwd, [cwd, ...places]);
  if (worktrees.length > 0) facts.worktrees = worktrees;
  const beyond = places.filter((path) => !isWithin(path, start ?? cwd));
  if (beyond.length > 0) facts.home = realFolder(expandHome("~"));
  const clients =
    beyond.length > 0 ? clientFolders().filter(([, at]) => beyond.some((path) => isWithin(path, at))) : [];
  if (clients.length > 0) facts.clients = Object.fromEntries(clients);
  const releases = command && (await releasesFor(command.lines, [start ?? cwd, ...roots.map(realFolder)], touch.paths));
  if (releases) facts.releases = releases;
  const branch = command ? branchAt(cwd) : undefined;
  // A client's shell stays where an earlier command left it.
  const more = { ...(cwd !== start && { cwd }), ...(subagent && { subagent }), ...(branch && { branch }) };
  const reads = command?.reads ?? readsOf({ tool, args }, named);
  return { touch, reads, seen: { tool, args, facts: { ...facts, ...more } } };
}

/** The paths in a call's command, or in the calls that it makes. */
async function reachedBy(
  described: Described,
  args: JsonObject,
  cwd: string,
  { tools }: ManifestView,
): Promise<{ uses: PathUse[]; reads: PathRead[]; touch: Touch; lines: Line[] } | undefined> {
  if (!described.calls) return commandPaths(described, args, cwd);
  const { innerCalls } = await import("@/lib/analysis/command/inner-calls");
  const { calls, unread } = innerCalls(described, args);
  const all = {
    uses: [] as PathUse[],
    reads: [] as PathRead[],
    lines: [] as Line[],
    touch: { paths: [] as string[], anywhere: unread !== undefined, outlasts: false },
  };
  for (const call of calls) {
    const inner = findDescription(tools, call.tool);
    const named = usesOf(inner?.paths ?? [], call.args);
    const command = inner && (await commandPaths(inner, respelled(inner, call.args), cwd));
    const { paths, anywhere, outlasts = false } = command?.touch ?? touchOf(inner?.kind, named);
    all.uses.push(...named, ...(command?.uses ?? []));
    all.reads.push(...(command?.reads ?? readsOf(call, named)));
    all.lines.push(...(command?.lines ?? []));
    all.touch.paths.push(...paths);
    all.touch.anywhere ||= anywhere;
    all.touch.outlasts ||= outlasts;
  }
  return all;
}

async function commandPaths(
  described: Described,
  args: JsonObject,
  cwd: string,
): Promise<{ uses: PathUse[]; reads: PathRead[]; touch: Touch; lines: Line[] } | undefined> {
  const command = commandOf(described, args);
  if (command === undefined) return undefined;
  const folder = described.workdir === undefined ? undefined : own(args, described.workdir);
  const where = resolvePath(typeof folder === "string" ? folder : ".", cwd);
  const { pathsInCommand } = await import("@/lib/analysis/command/reading");
  const { paths, reads, anywhere, outlasts } = pathsInCommand(command, where, described.programs, meansItself);
  const touch = {
    paths: paths.flatMap(({ path, written }) => (written ? path : [])),
    anywhere,
    outlasts: outlasts || IN_BACKGROUND.some((name) => own(args, name) === true) || own(args, "mode") === "async",
  };
  return { uses: paths, reads, touch, lines: [{ command, cwd: where, programs: described.programs }] };
}
