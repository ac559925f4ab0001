import { baseName, isWithin } from "./path";
import { matchesPattern } from "./pattern";
import { enclosesCredentials, HOME_STORES, homeOf, isPublicName, mayHoldSecrets } from "./secret-paths";

// Whether a read takes in the gate's own folders or stored credentials, where it does not name them.

/** A place that a caller found on its machine. `outOfGit`: git adds nothing from it unless it is forced to. */
export type Guarded = { path: string; holds: "gate" | "credentials"; outOfGit?: true };

const GATE_FOLDER = /(?:^|\/)\.countersign(?:\/|$)/i;
const WILDCARD = /[*?[{]/;
const HOMES = ["/home/*", "/Users/*", "/root"];
/** Files in those places that a pattern with an ending could pick out. */
const KEY_FILES = ["key.json", "signing-key.pem", "server.env", "config.json", "hosts.yml", "rclone.conf", "keys.txt"];
const MAX_ALTERNATIVES = 64;

export const isEnvFile = (path: string): boolean => /(?:^|\/)\.env(?:\.[^/]*)?$/i.test(path) && !isPublicName(path);

export const hasWildcard = (path: string): boolean => WILDCARD.test(path);

/** The folder in which all of a pattern's matches lie. A plain path is its own. */
export function baseOf(pattern: string): string {
  const at = pattern.search(WILDCARD);
  if (at < 0) return pattern;
  const slash = pattern.lastIndexOf("/", at);
  return slash < 0 ? "." : pattern.slice(0, slash) || "/";
}

/** Some file systems ignore case. */
const lies = (path: string, folder: string): boolean => isWithin(path.toLowerCase(), folder.toLowerCase());

export const liesIn = (path: string, holds: Guarded["holds"], known: readonly Guarded[] = []): boolean =>
  known.some((place) => place.holds === holds && lies(path, place.path));

/** For text in which paths cannot be told from the rest. */
export function mentions(text: string, holds: Guarded["holds"], known: readonly Guarded[] = []): boolean {
  const isIn = ({ path }: Guarded): boolean => text.split(path).some((rest, at) => at > 0 && !/^[\w.-]/.test(rest));
  return known.some((place) => place.holds === holds && isIn(place));
}

export const isGatePath = (path: string, known?: readonly Guarded[]): boolean =>
  GATE_FOLDER.test(path) || liesIn(path, "gate", known);

/**
 * What is taken in by reading all that a resolved path stands for, in words. `pattern` says who expands it: a shell's
 * star matches no hidden name, and a tool's may.
 *
 * @example
 * guardedUnder("/srv", [{ path: "/srv/gate", holds: "gate" }]); // "the gate's keys in /srv/gate"
 */
export function guardedUnder(
  path: string,
  known: readonly Guarded[] = [],
  pattern?: "shell" | "tool",
): string | undefined {
  const patterns = pattern && hasWildcard(path) ? alternativesOf(path) : [];
  const reaches = (place: string): boolean =>
    lies(place, path) || patterns.some((one) => mayMatchIn(one, place, pattern === "tool"));
  const found = known.find((place) => reaches(place.path));
  if (found) return `${found.holds === "gate" ? "the gate's keys" : "stored credentials"} in ${found.path}`;
  const home = homeOf(path);
  const usual = (patterns.length === 0 ? [] : home ? [home] : HOMES).flatMap((one) =>
    HOME_STORES.map((store) => `${one}/${store}`),
  );
  return enclosesCredentials(path) || usual.some(reaches) ? "stored credentials" : undefined;
}

/** With its braces opened. Where they are too many, it stands for all below its base. */
function alternativesOf(pattern: string): string[] {
  const all = [pattern];
  for (const one of all) {
    const [, before = "", inner, after = ""] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(one) ?? [];
    for (const part of inner?.split(",") ?? []) all.push(before + part + after);
    if (all.length > MAX_ALTERNATIVES) return [`${baseOf(pattern)}/**`];
  }
  return all;
}

/** A star stands for each narrower wildcard, which errs only towards a match. */
const widened = (pattern: string): string => pattern.toLowerCase().replace(/\[[^/[\]]*\]|\?/g, "*");

/** Whether a search's filter, such as `*.{ts,env}`, may pick a file by its name. */
export const mayPick = (filter: string, path: string): boolean =>
  alternativesOf(filter).some((one) => matchesPattern(baseName(widened(one)), baseName(path).toLowerCase()));

function mayMatchIn(pattern: string, place: string, matchesHidden: boolean): boolean {
  const steps = widened(pattern).split("/");
  const last = steps.at(-1) ?? "";
  const picksKeys =
    !/\.\w+$/.test(last) ||
    mayHoldSecrets(last) ||
    [...KEY_FILES, baseName(place).toLowerCase()].some((name) => matchesPattern(last, name));
  for (const [at, name] of place.toLowerCase().split("/").entries()) {
    const step = steps[at];
    if (step === undefined) return true;
    if (step === "**") return picksKeys;
    const isHidden = !matchesHidden && name.startsWith(".") && !step.startsWith(".");
    if (name !== "*" && (isHidden || !matchesPattern(step, name))) return false;
  }
  return picksKeys || steps.length === place.split("/").length;
}
