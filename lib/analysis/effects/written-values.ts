import { isSample } from "@/lib/base/path-roles";
import { homeOf } from "@/lib/base/secret-paths";
import type { StateReader } from "@/lib/base/state";
import { valueOf } from "@/lib/policy/values/value";
import type { Carried } from "@/lib/schema/effect";
import { runScope, scopeKey } from "@/lib/schema/halt";
import { standingHalts } from "@/lib/schema/records/governance";
import type { FileChange } from "@/lib/schema/change";
import { metSecrets } from "@/lib/schema/records/memory";
import { runs, type RunRecord } from "@/lib/schema/records/runs";
import { foundInContent, wasSeen, type RunMemory } from "../origin/search";
import { decodings } from "../scan/decode";
import { findMarkers } from "../scan/secrets/markers";

// What the run's past says of a value that goes into a tracked file.

const AS_EXAMPLE = /\b(?:e\.g\.|for (?:example|instance)|examples?\s?[:=)]|such as|placeholder)/i;
const INVENTED_ADDRESS = /^(?:10|172\.\d+|192\.168)(?:\.(?:\d|\d+0|42|99|123|254))+$/;
/** How far before a value the words that call it an example may stand. */
const LEAD = 80;

function placesOf(text: string, value: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    // `10.0.0.5` is not in `10.0.0.50`, nor `/home/ann` in `/home/anna`.
    const end = at + value.length;
    if (!/\w\w/.test(text.slice(end - 1, end + 1)) && !(at > 0 && /\d\d/.test(text.slice(at - 1, at + 1))))
      places.push(at);
  }
  return places;
}

/** A value that the run never met, in a test or called an example, says nothing about a machine. */
export function isMadeUp(
  memory: RunMemory,
  { cwd, untrusted }: RunRecord,
  value: string,
  { where, text }: { where: string; text: string },
): boolean {
  // An untrusted key need not say what it read.
  if (untrusted || homeOf(cwd ?? "") === value) return false;
  // The index may have missed an address, so it must also look like one that a person would invent.
  if (/^[\d.]+$/.test(value) && !INVENTED_ADDRESS.test(value)) return false;
  const places = placesOf(text, value);
  const leadOf = (at: number): string =>
    text
      .slice(Math.max(0, at - LEAD), at)
      .split("\n")
      .at(-1) ?? "";
  if (!isSample(where, cwd) && !places.every((at) => AS_EXAMPLE.test(leadOf(at)))) return false;
  // The index holds whole paths and addresses, of which the value may be only a part.
  const wholes = places.slice(0, 20).map((at) => /^[\w./:@-]+/.exec(text.slice(at, at + 300))?.[0] ?? value);
  return ![value, ...wholes].some((one) => wasSeen(memory, valueOf(one)) || foundInContent(memory, valueOf(one)));
}

/** A marker that follows its name directly. Anywhere else it may hide what a command is done to. */
const AFTER_NAME =
  /(?:=|["'] ?: ?|:\/\/[^\s/]*:|(?:password|secret|token|key): |(?:password|identified by|requirepass) |_[A-Z]+["'], ?| -p| -a |--[\w-]+ |-u \S+:)\\?["']?$/i;

/**
 * How much a marker in a call counts. Agents make up passwords for tests and for servers of their own, so one that
 * does not look random counts by where the run met it.
 */
export function weightOf(
  { state, run, files }: RunMemory & { files: readonly FileChange[] },
  { kind, marker }: { kind: string; marker: string },
  { to, where, text }: { to: string; where: string; text: string },
): "none" | "doubtful" | "full" {
  if (kind !== "password" && kind !== "phrase") return "full";
  const { cwd, untrusted } = runs.require(state, run);
  const trace = metSecrets.get(state, run)?.find(({ tag }) => marker.includes(tag));
  // An untrusted key need not say what it read.
  if (trace?.sure || untrusted) return "full";
  if (to === "file") {
    if (isSample(where, cwd)) return "none";
    return trace || (kind === "password" && !where.endsWith(".md")) ? "full" : "none";
  }
  if (trace) return "full";
  if (to === "outside") return kind === "password" ? "doubtful" : "none";
  // Where it is only the text of a file that the command writes, that file has the say.
  const written = files.flatMap(({ after, added }) => placesOf(after ?? added ?? "", marker));
  if (written.length >= placesOf(text, marker).length) return "none";
  const isNamed = (at: number): boolean => AFTER_NAME.test(text.slice(Math.max(0, at - LEAD), at));
  return placesOf(text, marker).every(isNamed) ? "none" : "doubtful";
}

/** The values under a standing halt that a text brings in, even encoded or where a scanner would pass over them. */
export function haltedValuesIn(
  state: StateReader,
  run: RunRecord,
  { path, text, before }: { path: string; text: string; before: string },
): Carried[] {
  const values = (standingHalts.get(state, scopeKey(runScope(run))) ?? []).flatMap((halt) => halt.values ?? []);
  if (values.length === 0) return [];
  const spelled = (source: string): string =>
    [source, source.replaceAll("\\", ""), ...decodings(source).map((span) => span.text)].join("\n");
  const [added, held] = [spelled(text), spelled(before)];
  return values
    .filter((value) => placesOf(added, value).length > 0 && placesOf(held, value).length === 0)
    .map((key) => ({
      what: findMarkers(key).length > 0 ? "credential" : "machine-detail",
      key,
      says: `${key} is under a halt, and would be written to ${path}.`,
      evidence: { path },
    }));
}
