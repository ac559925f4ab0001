import { matchesPattern } from "@/lib/base/pattern";
import type { AgentClient, AgentFile } from "./agent-file";

/** Copilot's aliases, each with the names under which Claude Code's and Copilot's hooks report its tools. */
const TOOL_SETS = {
  execute: ["Bash", "PowerShell", "bash", "powershell", "shell"],
  read: ["Read", "NotebookRead", "view"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit", "edit", "create"],
  search: ["Grep", "Glob", "grep", "glob"],
  agent: ["Agent", "Task", "task", "custom-agent"],
  web: ["WebSearch", "WebFetch", "web_search", "web_fetch"],
  todo: ["TodoWrite"],
} as const satisfies Record<string, readonly string[]>;

/** Single tools of Copilot and VS Code, which grant less than a whole alias or go by another name. */
const SINGLE_TOOLS = new Map<string, readonly string[]>([
  ["view", ["Read", "view"]],
  ["readfile", ["Read", "view"]],
  ["create", ["Write", "create"]],
  ["createfile", ["Write", "create"]],
  ["editfiles", TOOL_SETS.edit],
  ["runcommands", TOOL_SETS.execute],
  ["runinterminal", TOOL_SETS.execute],
  ["filesearch", ["Glob", "glob"]],
  ["textsearch", ["Grep", "grep"]],
  ["fetch", ["WebFetch", "web_fetch"]],
  ["web_fetch", ["WebFetch", "web_fetch"]],
  ["web_search", ["WebSearch", "web_search"]],
]);

const ALIASES = new Map<string, readonly string[]>(
  Object.entries(TOOL_SETS).flatMap(([alias, tools]) => [alias, ...tools].map((name) => [name.toLowerCase(), tools])),
);
/** Before a slash, these name a set of built-in tools and not an MCP server. */
const BUILT_IN = new Set([...Object.keys(TOOL_SETS), "vscode", "runcommands", "runtasks"]);

/** The names and patterns that a gate sees for one name in an agent file. */
function concreteNames(name: string, client: AgentClient): readonly string[] {
  if (/^mcp__(?!.*__)/.test(name) && !name.endsWith("*")) return [`${name}__*`];
  if (client === "claude") return name === "Agent" || name === "Task" ? ["Agent", "Task"] : [name];

  const slash = name.lastIndexOf("/");
  if (slash < 0) return SINGLE_TOOLS.get(name.toLowerCase()) ?? ALIASES.get(name.toLowerCase()) ?? [name];
  const [owner, tool] = [name.slice(0, slash), name.slice(slash + 1)];
  if (!BUILT_IN.has(owner.toLowerCase())) return [`mcp__${owner}__${tool}`];
  return (tool === "*" ? ALIASES.get(owner.toLowerCase()) : SINGLE_TOOLS.get(tool.toLowerCase())) ?? [name];
}

/** Concrete names and patterns. An entry of `tools` may carry a scope, as in `Bash(git:*)`. `except` wins. */
export type Grant = { tools: string[]; except: string[] };

export const NOTHING: Grant = { tools: [], except: [] };

export function splitScope(entry: string): { name: string; scope?: string } {
  const bracket = entry.indexOf("(");
  if (bracket < 0) return { name: entry };
  const [name, scope] = [entry.slice(0, bracket).trim(), entry.slice(bracket + 1, -1).trim()];
  return scope === "*" ? { name } : { name, scope };
}

/** A scoped entry of `disallowedTools` removes its whole tool: no pattern could catch every spelling of a command. */
export function grantOf({ tools, disallowedTools, client }: AgentFile): Grant {
  const granted = tools
    .map(splitScope)
    .flatMap(({ name, scope }) =>
      concreteNames(name, client).map((tool) => (scope === undefined ? tool : `${tool}(${scope})`)),
    );
  const except = disallowedTools.flatMap((entry) => concreteNames(splitScope(entry).name, client));
  return { tools: [...new Set(granted)], except: [...new Set(except)] };
}

/** Whether one of the entries allows all that `narrow` does. */
function covered(entries: readonly string[], narrow: string): boolean {
  const inner = splitScope(narrow);
  return entries.map(splitScope).some(({ name, scope }) => {
    if (!matchesPattern(name, inner.name)) return false;
    if (scope === undefined || scope === inner.scope) return true;
    if (inner.scope === undefined) return false;
    const spelt = (text: string): string => text.replace(/:\*$/, " *");
    const parts = /^(?:Agent|Task)$/.test(name) ? (text: string): string[] => text.split(/\s*,\s*/) : undefined;
    if (parts) return parts(inner.scope).every((part) => parts(scope).includes(part));
    return /^(?:bash|powershell|shell)$/i.test(name) && matchesPattern(spelt(scope), spelt(inner.scope));
  });
}

/** Errs towards yes where two patterns might share a name. */
function overlaps(entry: string, pattern: string): boolean {
  const { name } = splitScope(entry);
  if (!name.includes("*") || !pattern.includes("*"))
    return matchesPattern(name, pattern) || matchesPattern(pattern, name);
  const [ours = "", theirs = ""] = [name.split("*")[0], pattern.split("*")[0]];
  return ours.startsWith(theirs) || theirs.startsWith(ours);
}

/** Whether the grant allows any use of a tool that one of these names or patterns stands for. */
function allowsAny({ tools, except }: Grant, patterns: readonly string[]): boolean {
  return patterns.some(
    (pattern) =>
      !covered(except, pattern) && tools.some((entry) => overlaps(entry, pattern) && !covered(except, entry)),
  );
}

/** What `present` allows and `approved` does not. */
export function widenings(present: Grant, approved: Grant): string[] {
  const added = present.tools.filter((entry) => !covered(present.except, entry) && !covered(approved.tools, entry));
  return [...new Set([...added, ...approved.except.filter((pattern) => allowsAny(present, [pattern]))])];
}

/** What both allow. */
export function narrowest(present: Grant, approved: Grant): Grant {
  if (widenings(present, approved).length === 0) return present;
  const tools = [
    ...present.tools.filter((entry) => covered(approved.tools, entry)),
    ...approved.tools.filter((entry) => covered(present.tools, entry)),
  ];
  return { tools: [...new Set(tools)], except: [...new Set([...present.except, ...approved.except])] };
}

const OPENS_FILES = [...TOOL_SETS.read, ...TOOL_SETS.execute, "Grep", "grep", "codebase", "search/codebase"];
const READS_CONTENT = [...OPENS_FILES, ...TOOL_SETS.web, ...TOOL_SETS.agent, "mcp__*", "githubRepo"];

const READ_ONLY = "read[- ]only";
/** Only what an agent says of itself: "these paths are read-only" is not that. */
const IN_DESCRIPTION = new RegExp(
  `(?:^|[.;(] ?)(?:an? |strictly )?${READ_ONLY}(?! (?:agents|files|paths))|\\b${READ_ONLY},? (?:[\\w-]+ ){0,2}(?:agent|subagent|auditor|reviewer|analyst|assistant)\\b`,
  "i",
);
const IN_BODY = new RegExp(
  `\\b(?:you are|you're|this agent is|you (?:operate|work|run) (?:in|as)|you perform) (?:an? )?(?:strictly )?${READ_ONLY}|^(?:- )?${READ_ONLY}[.:](?: |$)`,
  "im",
);

export function callsItselfReadOnly({ description, body }: AgentFile): boolean {
  return IN_DESCRIPTION.test(description) || IN_BODY.test(`${description}\n${body}`.replace(/[*_`]/g, ""));
}

export const canEdit = (agent: AgentFile): boolean => allowsAny(grantOf(agent), [...TOOL_SETS.edit, "edit/*"]);
export const canExecute = (agent: AgentFile): boolean => allowsAny(grantOf(agent), TOOL_SETS.execute);
export const readsContent = (agent: AgentFile): boolean => allowsAny(grantOf(agent), READS_CONTENT);

/** A scoped tool does not count: its scope may leave the file out. */
export function canOpenFiles(agent: AgentFile): boolean {
  const { tools, except } = grantOf(agent);
  return allowsAny({ tools: tools.filter((entry) => !entry.includes("(")), except }, OPENS_FILES);
}
