import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { Refusal } from "@/lib/base/errors";
import { isJsonObject, own, sameJson, type Json, type JsonObject } from "@/lib/base/json";
import { clip } from "@/lib/base/text";
import type { CaseOutcomeView, CorrectionView } from "./views/cases";

const MAX_VALUE_CHARS = 2000;

/** The arguments that differ, with their values in `after`. */
export function changedIn(before: JsonObject, after: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(after).filter(
      ([name, value]) => !Object.hasOwn(before, name) || !sameJson(own(before, name), value),
    ),
  );
}

/** A value as a person typed it. An argument that was text stays text, and any other is read as JSON. */
export function typedValue(name: string, typed: string, before: Json | undefined): Json {
  if (typeof before === "string") return typed;
  try {
    return JSON.parse(typed) as Json;
  } catch {
    if (before === undefined) return typed;
    throw new Refusal(
      "bad_request",
      `The argument "${name}" must be ${typeof before === "number" ? "a number, such as 1200.5" : "JSON"}.`,
    );
  }
}

export function describeChanges(changes: JsonObject): string {
  return Object.entries(changes)
    .map(([name, value]) => `${name} = ${clip(JSON.stringify(value), MAX_VALUE_CHARS)}`)
    .join(", ");
}

/** A call that a caller has changed as people asked. `told` is for the agent, once it has run. */
export type Followed = { case: string; args: JsonObject; told: string };

/**
 * The call to propose in place of one that was corrected. `earlier` is what that call had followed itself.
 *
 * @example
 * const next = follow(view, args);
 * if (next) await run.propose(() => ({ tool, args: next.args, follows: next.case }));
 */
export function follow(
  { correction, closed }: CaseOutcomeView,
  sent: JsonObject,
  earlier?: Followed,
): Followed | undefined {
  if (!correction) return undefined;
  const said = `${closed?.by?.name ?? "A person"} CHANGED this call through Countersign, to ${describeChanges(correction.args)}.`;
  const told = `${earlier ? `${earlier.told}\nThen ` : ""}${said} The call that you made did not run: this answer is for the changed one. Case: ${correction.url}`;
  return { case: correction.case, args: { ...sent, ...unmasked(correction, sent) }, told };
}

/** The server never keeps a credential, so each marker is replaced here by what the caller sent in its place. */
function unmasked({ args, was }: CorrectionView, sent: JsonObject): JsonObject {
  const secrets = new Map<string, string>();
  collect(was, sent, secrets);
  const restore = (value: Json): Json => {
    if (typeof value === "string")
      return findMarkers(value).reduceRight((text, { start, end }) => {
        const marker = value.slice(start, end);
        return text.slice(0, start) + (secrets.get(marker) ?? marker) + text.slice(end);
      }, value);
    if (Array.isArray(value)) return value.map(restore);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, restore(item)]))
      : value;
  };
  return restore(args) as JsonObject;
}

/** A wrong reading runs nothing: the server masks the call again, and compares. */
function collect(masked: Json, sent: Json | undefined, secrets: Map<string, string>): void {
  if (typeof masked === "object" && masked && typeof sent === "object" && sent) {
    for (const [name, item] of Object.entries(masked)) collect(item, own(sent as JsonObject, name), secrets);
  }
  if (typeof masked !== "string" || (typeof sent !== "string" && typeof sent !== "number")) return;
  const [text, markers] = [String(sent), findMarkers(masked)];
  let at = markers[0]?.start ?? 0;
  markers.forEach(({ start, end }, index) => {
    const next = markers[index + 1];
    const between = masked.slice(end, next?.start);
    const until = next ? text.indexOf(between, at + 1) : text.length - between.length;
    secrets.set(masked.slice(start, end), text.slice(at, until));
    at = until + between.length;
  });
}
