import { baseOf, guardedUnder, isEnvFile, isGatePath, liesIn, mayPick } from "@/lib/base/guarded";
import { own } from "@/lib/base/json";
import { isTemporary, isWithin, resolvePath } from "@/lib/base/path";
import { enclosesCredentials, isPublicName, isStoredCredential } from "@/lib/base/secret-paths";
import type { Tool } from "@/lib/policy/pack";
import { pathsReadBy } from "@/lib/policy/paths-read";
import type { Action, Facts } from "@/lib/schema/action";
import type { FileChange } from "@/lib/schema/change";
import { LABEL } from "@/lib/schema/labels";
import { READ_CREDENTIALS } from "./file";
import { thingOf, type Predicted } from "./predicted";

// What a call does to the gate's own folders and to stored credentials, wherever those lie.

/** The shipped packs' rules match on these two. */
const REACH_GATE = "reach the gate's files";
const SEARCH_CREDENTIALS = "search credentials";
const GATE_VARIABLE = /\$\{?COUNTERSIGN_(?:HOME|DATA)\b/;
const MAX_EFFECTS = 20;

function reachingGate(path: string): Predicted {
  const says = `This reaches into ${path}, among the gate's own keys and data.`;
  return {
    operation: REACH_GATE,
    kind: "elevate",
    on: [thingOf(LABEL.gate, "files")],
    reach: "machine",
    undo: "no",
    says,
  };
}

function exposing(operation: string, path: string, says: string): Predicted {
  return { operation, kind: "expose", on: [thingOf(LABEL.file, path, "path")], reach: "machine", undo: "no", says };
}

/** `files` are those that the call names. A shell says for itself which folders its programs read whole. */
export function guardedEffects(
  tool: Tool,
  action: Action,
  files: readonly FileChange[],
  { facts, cwd }: { facts: Facts; cwd: string | null },
): Predicted[] {
  // Scratch space is no other project.
  const known = facts.guarded?.filter(({ path, holds }) => holds === "gate" || !isEnvFile(path) || !isTemporary(path));
  const named = files.flatMap(({ op, path, seen }): Predicted[] => {
    if (isGatePath(path, known)) return [reachingGate(path)];
    const carried = op === "move" && guardedUnder(path, known);
    if (carried) return [exposing(READ_CREDENTIALS, path, `This moves ${path}, and with it ${carried}.`)];
    // One that its name shows is the file's own effect.
    const isMoved = liesIn(path, "credentials", known) && !isStoredCredential(path) && !isPublicName(path);
    return isMoved && op === "read" && (seen ?? tool.shell === undefined)
      ? [exposing(READ_CREDENTIALS, path, `This reads ${path}, where credentials are stored.`)]
      : [];
  });

  const line = tool.shell === undefined ? undefined : own(action.args, tool.shell);
  const variable = GATE_VARIABLE.exec(JSON.stringify(line ?? ""))?.[0].replace("{", "");
  if (variable)
    named.push(exposing(READ_CREDENTIALS, variable, `This names ${variable}, which holds the gate's keys.`));

  const here = typeof facts.cwd === "string" ? resolvePath(facts.cwd, cwd) : cwd;
  const reads = (tool.shell ?? tool.patch ?? tool.calls) ? [] : pathsReadBy(action);
  // A client's own search passes over what git ignores, unless a pattern picks it.
  const isOwnSearch = /grep|search|^rg$/i.test(action.tool) && !action.tool.startsWith("mcp");
  const isPicked = (path: string): boolean => reads.some((read) => mayPick(read.path, path));
  const taken = known?.filter(({ path, outOfGit }) => !(isOwnSearch && outOfGit && isEnvFile(path)) || isPicked(path));
  const searched = reads.flatMap(({ path: given, whole }): Predicted[] => {
    const path = resolvePath(given, here);
    const file = files.find((one) => one.path === resolvePath(own(facts.files, given)?.realPath ?? given, cwd));
    if (file && file.op !== "read") return [];
    if (isGatePath(path, known)) return file ? [] : [reachingGate(path)];
    const isProjects = cwd !== null && isWithin(path, cwd) && !enclosesCredentials(cwd);
    const isStore = (isStoredCredential(path) && !isProjects) || liesIn(baseOf(path), "credentials", known);
    const found = !file && isStore ? "stored credentials" : whole && guardedUnder(path, taken, "tool");
    const isTold = file && isStoredCredential(path) && !enclosesCredentials(path);
    return found && !isTold
      ? [exposing(SEARCH_CREDENTIALS, path, `This searches ${path}, and so may read ${found}.`)]
      : [];
  });
  const all = [...named, ...searched];
  const gate = all.find(({ operation }) => operation === REACH_GATE);
  return gate ? [gate] : all.slice(0, MAX_EFFECTS);
}
