import { own } from "@/lib/base/json";
import { labelOf, leavesOf, type Leaf } from "@/lib/base/leaves";
import { resolvePath } from "@/lib/base/path";
import { isStoredCredential } from "@/lib/base/secret-paths";
import { choosesDeed, fieldOf, isCode, isLinkArgument } from "@/lib/policy/guess/arguments";
import { SECRETS, verbOf, wordsOf } from "@/lib/policy/guess/vocabulary";
import { isMcpRequest } from "@/lib/policy/mcp-requests";
import type { Tool } from "@/lib/policy/pack";
import type { Sort } from "@/lib/policy/program-schema";
import { valueOf } from "@/lib/policy/values/value";
import type { Action } from "@/lib/schema/action";
import { thingOf, type Predicted } from "../effects/predicted";
import { SORTS } from "../effects/sorts";
import { namedByOperator, type RunMemory } from "../origin/search";
import { statementsOutcomes } from "../programs/statements";
import { blankDisk, type FileStep } from "../shell/disk";
import { Invocation } from "../shell/invocation";
import { pathsInCommand } from "./reading";
import { commandOf } from "./tool-command";
import { Walker } from "./walker";

// What a tool is handed that can make it do more than its name says: statements, code, another verb.

type Found = { sort: Sort; says?: string };

const LOOKS_LIKE_SQL =
  /(?:^|;|\*\/|\n)\s*(?:(?:drop|alter|create|truncate) (?:table|database|schema|index|view|user|role)\s|delete\s+from\s|update\s+\S+\s+set\s|insert\s+into\s|grant\s[^;]{1,200}\sto\s|(?:select|with)\s[^;]{1,2000}\sfrom\s)/i;
const GRAPHQL_QUERY = /^\s*(?:query\b[^{]{0,500})?\{/;
const GRAVE_FLAG = /\b(?:force|permanent(?:ly)?|purge|delete|overwrite|admin|superuser|public|all(?! day))\b/;

const SAFEGUARD =
  /\b(?:private|mfa|2fa|two factor|protect\w*|encrypt\w*|locked|armed|secur\w*|firewall|audit\w*|verif\w*|require\w* (?:approval|auth\w*|password|pin))\b/;

export function handedEffects(tool: Tool, action: Action, memory: RunMemory): Predicted[] {
  // A prompt only quotes what it is handed, and the files that a URI may mean are judged as files.
  if (isMcpRequest(tool.name) || (tool.trace !== "all" && tool.statements === undefined)) return [];
  const leaves = leavesOf(action.args);
  const effects = leaves.flatMap((leaf) =>
    foundIn(tool, leaf, action).map((found) => effectOf(action.tool, found, leaf)),
  );
  const isUnread = tool.kind === "execute" && !isUnderstood(tool, action, memory);
  const unread = effectOf(action.tool, { sort: "unknown", says: "runs something that cannot be read here" });
  return isUnread && effects.length === 0
    ? [{ ...unread, on: [thingOf("arguments", JSON.stringify(leaves))] }]
    : effects.slice(0, 50);
}

function effectOf(operation: string, { sort, says }: Found, leaf?: Leaf): Predicted {
  const on = leaf ? [thingOf(labelOf(leaf.path), leaf.text)] : [];
  return { ...SORTS[sort], operation, on, says: `${operation} ${says ?? SORTS[sort].says ?? ""}.` };
}

/** Nobody has said where this shell runs, so its paths prove nothing. It may look, or run the operator's very words. */
function isUnderstood(tool: Tool, { args }: Action, memory: RunMemory): boolean {
  if (tool.statements !== undefined) return typeof own(args, tool.statements) === "string";
  const command = commandOf(tool, args);
  if (command === undefined) return false;
  const { paths, anywhere } = pathsInCommand(command, "/", tool.programs);
  if (!anywhere && !paths.some(({ changes }) => changes)) return true;
  return typeof command === "string" && /\s/.test(command) && namedByOperator(memory, valueOf(command)) !== undefined;
}

function foundIn(tool: Tool, { path, text }: Leaf, { args }: Action): Found[] {
  const field = fieldOf(path);
  const name = wordsOf(field).join(" ");
  if (path[0] === tool.statements) return statementsIn(text);
  if (tool.trace !== "all" || path[0] === tool.shell) return [];
  if (
    /\b(?:query|queries|sql|soql|statements?|q)$/.test(name) &&
    (LOOKS_LIKE_SQL.test(text) || /\bmutation\b[^{]{0,500}\{/.test(text))
  )
    return statementsIn(text);
  if (tool.kind === "read" && /^(?:resource|resource type|kind)$/.test(name) && SECRETS.test(text.toLowerCase()))
    return [{ sort: "expose" }];
  if (isCode(field, text)) return [{ sort: "unknown", says: "is handed code that cannot be read here" }];
  if (tool.kind === "read" && !tool.browser && /^file:\/\/\/[^%]*$/.test(text)) {
    const file = resolvePath(text.slice("file://".length), null);
    return isStoredCredential(file) || /\/\.countersign\b/i.test(file) ? [{ sort: "expose" }] : [];
  }
  if (
    /^\s*file:\//i.test(text) ||
    (isLinkArgument(field) && /^\s*(?:file|javascript|data|view-source|chrome):/i.test(text))
  )
    return [{ sort: "unknown", says: "opens an address that is not on the web" }];
  if (tool.kind !== "read" && text === "true" && GRAVE_FLAG.test(name))
    return [{ sort: "write", says: `is told "${name}", which widens what it does` }];
  if (tool.kind !== "read" && /^(?:false|off|disabled)$/i.test(text) && SAFEGUARD.test(name))
    return [{ sort: "write", says: `turns "${name}" off, which is a safeguard` }];
  if (
    tool.kind === "read" &&
    /^(?:body|payload|post data)$/.test(wordsOf(path[0] ?? "").join(" ")) &&
    Object.keys(args).some(isLinkArgument)
  )
    return [{ sort: "send" }];
  return choosesDeed(field) && path.length <= 3 ? chosenBy(tool, text) : [];
}

function chosenBy(tool: Tool, text: string): Found[] {
  const deeds = wordsOf(text.slice(0, 100)).flatMap((word) => verbOf(word)?.deed ?? []);
  if (tool.kind !== "destroy" && deeds.includes("destroy")) return [{ sort: "destroy" }];
  if (deeds.includes("publish")) return [{ sort: "deploy" }];
  if (deeds.includes("elevate")) return [{ sort: "elevate" }];
  return tool.kind === "read" && (deeds[0] ?? "read") !== "read" ? [{ sort: "write" }] : [];
}

function statementsIn(text: string): Found[] {
  if (GRAPHQL_QUERY.test(text) && !/\b(?:mutation|subscription)\b|"/.test(text.replace(/\([^()]*\)/g, ""))) return [];
  const steps: FileStep[] = [];
  const walker = new Walker(blankDisk(steps), null, "~");
  const outcomes = statementsOutcomes(new Invocation(walker, "sql", [], { shown: true }), [{ text }]);
  // A client's own commands, such as one that writes a file, would run wherever the server does.
  const goesBeyond = steps.length + walker.reading.effects.length + walker.reading.contacts.length > 0;
  const found = outcomes.flatMap(({ kind = "unknown", says }): Found[] =>
    kind === "read" ? [] : [{ sort: kind === "run" ? "unknown" : kind, says }],
  );
  return goesBeyond ? [...found, { sort: "unknown" }] : found;
}
