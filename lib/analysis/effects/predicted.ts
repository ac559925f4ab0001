import { sha256 } from "@/lib/base/hash";
import { clip } from "@/lib/base/text";
import type { Effect, Thing } from "@/lib/schema/effect";
import type { Value } from "@/lib/schema/origin";

/**
 * An effect before the run's past is looked at. `askedBy` are the words by which an operator asks for it.
 * `uncut` are its program's arguments, which its things may hold only the start of. `switched`: it runs only
 * if git has left the branch that the call began on. None of these is recorded.
 */
export type Predicted = Omit<Effect, "asked"> & {
  askedBy?: readonly string[];
  uncut?: readonly string[];
  switched?: boolean;
};

const MAX_KEY_CHARS = 500;
const NOT_KNOWN = "\uFFFD";

/** A long value is cut, and ends in its hash, so that it still stands for itself alone. */
export function thingOf(label: string, text: string, kind: Value["kind"] = "word"): Thing {
  if (text.length <= MAX_KEY_CHARS) return { label, kind, key: text.toWellFormed() };
  // What was not known of it stays not known, wherever it stood.
  const end = text.includes(NOT_KNOWN) ? NOT_KNOWN : sha256(text).slice(0, 32);
  return { label, kind, key: `${clip(text, MAX_KEY_CHARS)}${end}` };
}

/** Makes an effect one that no waiver can cover. */
export const UNKNOWN_THING = thingOf("command", NOT_KNOWN);

/** For a stretch of a call that cannot be read. */
export function unreadable(why: string): Predicted {
  const says = clip(why, 400).toWellFormed();
  return {
    operation: "unreadable command",
    kind: "unknown",
    on: [UNKNOWN_THING],
    reach: "machine",
    undo: "unknown",
    says,
  };
}

export function installing({ registry, spec }: Install): Predicted {
  const key = idOfInstall({ registry, spec });
  return {
    operation: "install package",
    kind: "write",
    on: [thingOf(`${registry} package`, spec)],
    reach: "project",
    undo: "yes",
    carries: [{ what: "package", key, says: spec }],
  };
}

/** One package as an action asks for it, such as `left-pad@1.3.0` or `requests==2.32.0`. */
export type Install = { registry: "npm" | "pypi"; spec: string };

export const idOfInstall = ({ registry, spec }: Install): string => `${registry}:${spec}`;

/**
 * Whichever release a `package.json` asks for. `manifest` is its path from the install's folder. No spec has a space,
 * so no other install has this key.
 */
export const idOfDeclared = (name: string, manifest: string): string => `npm:${name} as declared in ${manifest}`;

export function packageName(spec: string): string {
  return /^(@[\w.-]+\/)?[\w.-]+/.exec(spec)?.[0] ?? spec;
}
