import type { Json } from "@/lib/base/json";
import type { Action, Facts } from "@/lib/schema/action";
import type { Effect } from "@/lib/schema/effect";
import type { Trace } from "@/lib/schema/records/memory";
import { redactIn, type Setting } from "./redact";
import { findMarkers } from "./secrets/markers";
import type { Secret } from "./secrets/secret";
import { isDistinctive } from "./secrets/shapes";
import { isSecretFile, pathsIn, sourceOfCall, sourceOfPaths, type Source } from "./secrets/source";
import { caseless, tagOf, traceOf, type Tag } from "./secrets/traces";

/** As much of a case as says where its result comes from. */
export type Call = { action: Pick<Action, "args">; analysis?: { effects: readonly Effect[] } };

const TEXT_ARGUMENT = /content|text|string$/i;

/** Redacts what enters one run, for the server, the hook and a replay alike, and notes the secrets that are new to it. */
export class Redactor {
  private readonly traces = new Map<string, Trace>();
  private readonly fresh = new Map<string, Trace>();
  /** The new secrets themselves. They are never stored. */
  readonly values = new Set<string>();

  constructor(
    private readonly tag: Tag,
    known: readonly Trace[] = [],
  ) {
    for (const trace of known) this.traces.set(trace.tag, trace);
  }

  /** To be recorded with the entry that holds the redacted text. */
  get met(): Trace[] | undefined {
    return this.fresh.size > 0 ? [...this.fresh.values()] : undefined;
  }

  instruction<T>(said: T): T {
    return this.redact(said, { sourceAt: () => "operator" });
  }

  /** `from` is the caller's name for where it was read, such as a path. */
  content<T>(read: T, from: string): T {
    const source = sourceOfPaths(pathsIn(from));
    return this.redact(read, { sourceAt: () => source }, () => source !== "samples");
  }

  /**
   * A call's result, with the paths and diffs of the files that it changed. A value that the agent made up does not
   * become a secret because a tool repeats it.
   */
  outcome<T, D>(result: T, diffs: readonly D[], call?: Call, cwd: string | null = null): readonly [T, readonly D[]] {
    const source = call ? sourceOfCall(call.action.args, call.analysis?.effects, cwd) : "other";
    const given = JSON.stringify(call?.action.args ?? {});
    const sourceAt = ([part]: string[]): Source => (part === "0" ? source : "other");
    const isNews = (id: string): boolean => call !== undefined && source !== "samples" && !given.includes(id);
    return this.redact([result, diffs] as const, { sourceAt }, isNews);
  }

  /** Of a call's own values, only those for a file of secrets are remembered. */
  proposal<T extends { action: Action; facts: Facts }>(sent: T, keep?: Setting["keep"]): T {
    const written = sourceOfCall(sent.action.args);
    const other = writesSecrets(sent.action.args) ? "mixed" : "other";
    const sourceAt = (path: string[]): Source => {
      if (path[0] === "facts") return path[3] === "text" ? sourceOfPaths([path[2] ?? ""]) : "other";
      return TEXT_ARGUMENT.test(path.at(-1) ?? "") ? written : other;
    };
    return this.redact(sent, { keep, sourceAt, isCall: true }, () => false);
  }

  /** Keys the hash of each file that holds a secret, since it would confirm a guess at the masked part. */
  withKeyedHashes(facts: Facts): Facts {
    if (!facts.files) return facts;
    const files = Object.entries(facts.files).map(([path, file]) => {
      const holdsSecret = file.text === undefined ? isSecretFile(path) : findMarkers(file.text).length > 0;
      return [path, holdsSecret && file.sha256 ? { ...file, sha256: this.keyed(file.sha256) } : file] as const;
    });
    return { ...facts, files: Object.fromEntries(files) };
  }

  keyed(hash: string): string {
    return this.tag(`file\n${hash}`).slice(0, hash.length);
  }

  private redact<T>(given: T, setting: Setting, isNews: (id: string) => boolean = () => true): T {
    const { value, met } = redactIn(given, this.tag, { known: [...this.traces.values()], ...setting });
    const isSaid = setting.sourceAt?.([]) === "operator";
    for (const secret of met.flatMap((one) => withCore(one, isSaid))) {
      const id = tagOf(this.tag, secret.value);
      const known = this.traces.get(id);
      if (secret.isSure ? known?.sure : (known ?? !isNews(id))) continue;
      const trace = traceOf(secret, this.tag);
      this.traces.set(id, trace);
      this.fresh.set(id, trace);
      this.values.add(secret.value);
    }
    return value;
  }
}

/**
 * A password is as good as known in another case, or without the signs at its ends, which a search or a shell may drop.
 * What the operator gave keeps its signs, since it counts as given only as it was spelled.
 */
function withCore(secret: Secret, isSaid: boolean): Secret[] {
  const bare = /[a-z\d](?:.*[a-z\d])?/is.exec(secret.value)?.[0] ?? "";
  const value = caseless(!isSaid && /\d/.test(bare) && isDistinctive(bare) ? bare : secret.value);
  return secret.isSure && value !== undefined && value !== secret.value ? [secret, { ...secret, value }] : [secret];
}

/** A command or a patch that puts text into a file of secrets. */
function writesSecrets(args: Json): boolean {
  const targets = JSON.stringify(args).matchAll(/(?:>|\btee(?: -a)?|(?:Add|Update) File:) ?([\w./~-]{1,200})/g);
  return [...targets].some(([, path = ""]) => isSecretFile(path));
}
