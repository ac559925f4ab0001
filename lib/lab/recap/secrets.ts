import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { namingOf } from "@/lib/analysis/scan/secrets/names";
import { looksRandom } from "@/lib/analysis/scan/secrets/secret";
import { isSecretFile, sourceOfCall, type Source } from "@/lib/analysis/scan/secrets/source";
import { isSample } from "@/lib/base/path-roles";
import { before } from "@/lib/base/search";
import { clip } from "@/lib/base/text";
import { LABEL } from "@/lib/schema/effect";
import type { StagedCase } from "../stage";

// Works only on text that the gate has redacted, so it never holds a value.

/** `name` is missing where a file of secrets was read, and the log does not show what it held. */
export type SecretRead = { source: string; name?: string };

const ASSIGNED = /(?<![\w./-])([A-Za-z_][\w.-]{1,60})\\?["']?\s{0,4}[:=](?!\/\/)/g;
/** What `grep` puts before a line. */
const FILE_FIRST = /^(?!\/\/)([\w~./@-]{0,300}[./][\w./@-]{1,100}):(?:\d+:)?/;
const VARIABLE = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;
/** The start of a line of a file of secrets, up to a value: a name, or nothing. */
const SETTING = /^[^A-Za-z]*(?:(?:export )?([A-Za-z_][\w.-]{0,60})["']?(?: ?=|: )|$)/;
const TELLS = /(?:pass(?:word|wd|phrase|code)|secret|token|key|bearer|basic)\b.{0,40}$|:\/\/[^\s/]*:$/i;
const MAX_IN_TEXT = 500;
const FORMLESS = /^(?:secret|password|phrase|card)$/;

/** A marker's tag would confirm a guess at its value. It may have been cut short. */
export const withoutMarkers = (text: string, instead = "[secret]"): string =>
  text.replace(/\[credential:[a-z\d-]*(?::[\da-f]*)?\]?/g, instead);

function nameIn(lead: string): string | undefined {
  const names = [...lead.matchAll(ASSIGNED)].flatMap(([, name = ""]) => (looksRandom(name) ? [] : name));
  // Any other word before a colon may be a user's name, or half of a credential.
  return names.findLast((name) => /secret|perhaps/.test(namingOf(name))) ?? names.find((name) => VARIABLE.test(name));
}

/**
 * The secrets in a text. The gate masks whatever might be one, but a list of guesses would bury the rest. So a value
 * with no format of its own counts only in a file of secrets, or after words that say what it is.
 */
export function secretsIn(
  text: string,
  source: string,
  { from = "other", written }: { from?: Source; written?: ReadonlySet<string> } = {},
): SecretRead[] {
  const found = new Map<string, SecretRead>();
  for (const { kind, start, end } of findMarkers(text)) {
    const marker = text.slice(start, end);
    const line = withoutMarkers(before(text, start, 400).replace(/^.*(?:\n|\\n)/s, ""), "");
    const [prefix = "", path = ""] = FILE_FIRST.exec(line) ?? [];
    const file = path.includes("/") || /:\d+:$/.test(prefix) || isSecretFile(path) ? path : undefined;
    const lead = file === undefined ? line : line.slice(prefix.length);
    // A client's own words around a file, such as `Chunk ID: …`, are no setting.
    const setting = SETTING.exec(lead);
    const isStored = setting !== null && (["secrets", "mixed", "value"].includes(from) || isSecretFile(path));
    const name = nameIn(lead) ?? (isStored && !looksRandom(setting[1] ?? "") ? setting[1] : undefined);
    const isTold = VARIABLE.test(name ?? "") || TELLS.test(lead);
    const isLikely = !FORMLESS.test(kind) || (isTold && from !== "samples" && !isSample(path, null));
    if (!isStored && (!isLikely || written?.has(marker))) continue;
    // Where it comes again with no name, it is not another secret.
    if (name !== undefined) found.delete(marker);
    else if ([...found.keys()].some((key) => key.startsWith(marker))) continue;
    found.set(marker + (name === undefined ? "" : `${name} ${file ?? ""}`), {
      source: file ?? source,
      name: name ?? `an unnamed ${kind.replaceAll("-", " ")}`,
    });
    if (found.size >= MAX_IN_TEXT) break;
  }
  return [...found.values()];
}

/** The secrets that a call's result showed. `written` has the markers in the run's calls, which a tool may echo. */
export function secretsReadBy(
  { decision, evidence }: StagedCase,
  result: string,
  { failed, cwd, written }: { failed: boolean; cwd?: string; written: ReadonlySet<string> },
): SecretRead[] {
  const { effects = [], says } = decision;
  const read = effects.flatMap(({ kind, on }) => (kind === "read" || kind === "expose" ? on : []));
  const files = [...new Set(read.flatMap(({ label, key }) => (label === LABEL.file ? key : [])))];
  const stores = files.filter(isSecretFile);
  const likely = stores.length > 0 ? stores : files;
  const output = `The output of “${clip(says.replace(/^Run /, ""), 80)}”`;
  const source = likely.length > 0 && likely.length <= 3 ? likely.join(", ") : output;
  const named = secretsIn(result, source, { from: sourceOfCall(evidence.action.args, effects, cwd), written });
  return named.length > 0 || failed ? named : stores.map((store) => ({ source: store }));
}
