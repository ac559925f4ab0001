import { isJsonObject, type Json } from "@/lib/base/json";
import { isSample } from "@/lib/base/path-roles";
import { mayHoldSecrets } from "@/lib/base/secret-paths";
import { LABEL } from "@/lib/schema/labels";
import type { Effect } from "@/lib/schema/effect";
import { namingOf } from "./names";

/**
 * Where a text comes from. `secrets`: files of secrets alone. `mixed`: such a file among other things.
 * `value`: as `mixed`, with a secret that was asked for by its name, and so is printed without it.
 * `settings`: a file in which values need no quotes. `samples`: tests and examples.
 */
export type Source = "secrets" | "mixed" | "value" | "settings" | "samples" | "operator" | "other";

const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|h|cpp|md|html|vue)$/i;
const SETTINGS = /\.(?:ya?ml|ini|toml|conf|cfg|cnf|properties)$/i;
const ALSO_SECRET =
  /(?<!process|meta|Deno|Bun)\.env$|[._-]secrets?\.(?:ya?ml|json|toml)$|\.tfvars\.json$|(?:^|\/)(?:\.dev\.vars|\.env[_-]\w+|env\.(?:local|prod\w*|staging)|\.?secrets?(?:\.[\w.]+)?|\.secrets\/.+|secrets\/[^/]+\.(?:txt|ya?ml|json))$/;
/** Commands that print one variable, one setting or one file. Each group is its name. */
const PRINTS_NAMED = [
  /\bprintenv +(\w+)/g,
  /\b(?:echo|printf) [^;&|\n$]{0,80}\$(?:(\w+)|\{(\w+)\})(?![^;&\n]{0,80}[|>])/g,
  /\b[jy]q (?:e |-[\w-]+ ){0,3}["']?[\w.[\]-]{0,200}\.(\w+)["']?(?:\s|$)/g,
  /\bconfig (?:get |--get )([\w./:-]+)/g,
  /\b(?:cat|head|tail) (?:-\w+ (?:\d+ )?)?["']?(?:[\w.~-]{0,80}\/){0,20}(\.?[\w-]+)(?:\.txt)?(?![\w./-])/g,
];
const ONE_VALUE_FILE = /(?:^|\/)(\.?[\w-]+)(?:\.txt)?$/;
/** These print settings as YAML, with the variables filled in. */
const PRINTS_SETTINGS =
  /\bcompose\b[^;&|\n]{0,200} (?:config|convert)\b|\bhelm get\b|\bkubectl\b[^;&|\n]{0,200}(?: describe |yaml\b)/;
const NAMES_FILES = /^(?:command|cmd|source|uri|.*(?:path|file|filename)s?)$/i;
const MAX_CHARS = 4096;

export const isSecretFile = (path: string): boolean =>
  (mayHoldSecrets(`/${path}`) || ALSO_SECRET.test(path)) &&
  !CODE.test(path) &&
  !/[._-](?:example|sample|template)$/.test(path);

const namesSecret = (name = ""): boolean => ["secret", "perhaps"].includes(namingOf(name));

function commandIn(args: Json): string {
  const command = isJsonObject(args) ? (args.command ?? args.cmd) : undefined;
  return [command]
    .flat()
    .filter((word) => typeof word === "string")
    .join(" ")
    .slice(0, MAX_CHARS);
}

export function sourceOfPaths(paths: readonly string[], cwd: string | null = null): Source {
  if (paths.some(isSecretFile)) return paths.every(isSecretFile) ? "secrets" : "mixed";
  if (paths.length === 0) return "other";
  if (paths.every((path) => isSample(path, cwd))) return "samples";
  return paths.every((path) => SETTINGS.test(path)) ? "settings" : "other";
}

/** The words of a command or a label that could name files. */
export const pathsIn = (text: string): string[] =>
  text
    .slice(0, MAX_CHARS)
    .split(/[\s"'`;|&<>()=,]+/)
    .filter((word) => /\/|\.[a-z]/i.test(word) && !/^\/dev\//.test(word));

function namedIn(value: Json | undefined, name = ""): string[] {
  if (typeof value === "string") return NAMES_FILES.test(name) ? pathsIn(value) : [];
  if (Array.isArray(value)) return value.slice(0, 100).flatMap((item) => namedIn(item, name));
  return isJsonObject(value) && name === "" ? Object.keys(value).flatMap((key) => namedIn(value[key], key)) : [];
}

/** Where a call's text and its result come from. A tool that no pack describes has only its arguments to go by. */
export function sourceOfCall(args: Json, effects: readonly Effect[] = [], cwd: string | null = null): Source {
  const things = effects.flatMap(({ on }) => on);
  const files = things.filter(({ label }) => label === LABEL.file).map(({ key }) => key);
  const named = namedIn(args);
  const source = sourceOfPaths(files.length > 0 ? files : named, cwd);
  const runsMore = effects.some(({ kind }, index) => index > 0 && (kind === "run" || kind === "unknown"));
  const command = commandIn(args);
  const asked = command
    ? PRINTS_NAMED.flatMap((pattern) => [...command.matchAll(pattern)].map(([, name, braced]) => name ?? braced))
    : named
        .map((path) => ONE_VALUE_FILE.exec(path)?.[1])
        .filter(() => isJsonObject(args) && Object.keys(args).some((key) => /file/i.test(key)));
  if (source !== "samples" && asked.some(namesSecret))
    return source === "secrets" && !command.includes("$") ? source : "value";
  if (source === "secrets") return runsMore ? "mixed" : source;
  if (named.some(isSecretFile)) return "mixed";
  return PRINTS_SETTINGS.test(command) ? "settings" : source;
}
