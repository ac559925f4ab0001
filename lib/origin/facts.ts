import type { Json, JsonObject } from "@/lib/encoding/json";
import type { State } from "@/lib/state/state";
import type { Reading } from "./indexing";
import { leavesOf, pick, structureOf } from "./result";
import { factsOf, writtenBy } from "./tables";
import { tokensOf } from "./tokens";
import { valueOf, valuesIn, type Value } from "./value";

const MAX_FACTS = 20_000;
const MAX_WRITTEN = 5000;
const LONGEST_VALUE = 2000;
const CONTEXT = 120;
/** Written in place of more values than can be kept. From then on, any fact could be an echo. */
const EVERYTHING = "*";

export const idOfValue = ({ kind, key }: Value): string => `${kind} ${key}`;

/** Takes the listed fields of a result as Tier 5, except what only echoes the agent. */
export function indexFacts(state: State, { run, seq, source, text }: Reading, result: Json, fields: string[]): void {
  if (fields.length === 0) return;
  const [facts, written] = [factsOf(run), writtenBy(run)];
  if (written.get(state, EVERYTHING)) return;
  const structure = structureOf(result, true);
  let from = 0;
  for (const fact of new Set(fields.flatMap((field) => pick(structure, field)).slice(0, MAX_FACTS))) {
    if (fact.length > LONGEST_VALUE) continue;
    // A field that holds an address among other words is not that address.
    const values = valuesIn(fact);
    for (const value of values.some(({ kind }) => kind === "word") ? [valueOf(fact)] : values) {
      const parts = value.kind === "word" ? [...tokensOf(value.key)] : [value];
      const isEcho = parts.map((part) => written.get(state, idOfValue(part))).every(Boolean);
      if (facts.get(state, idOfValue(value)) || isEcho) continue;
      const ahead = text.indexOf(fact, from);
      const at = ahead < 0 ? text.indexOf(fact) : ahead;
      from = Math.max(0, at);
      const offset = Math.max(0, at - CONTEXT);
      const around = at < 0 ? fact : text.slice(offset, at + fact.length + CONTEXT);
      const start = at < 0 ? 0 : at - offset;
      facts.set(state, idOfValue(value), {
        seq,
        source,
        offset,
        text: around.toWellFormed(),
        start,
        end: start + fact.length,
      });
    }
  }
}

/** The values in a call's arguments. */
export function valuesWritten(args: JsonObject): string[] {
  const ids = new Set<string>();
  for (const { path, text } of leavesOf(args)) {
    if (text.length <= LONGEST_VALUE) ids.add(idOfValue(valueOf(text)));
    for (const token of tokensOf(`${path.slice(1).join(" ")} ${text}`)) {
      if (ids.add(idOfValue(token)).size > MAX_WRITTEN) return [EVERYTHING];
    }
  }
  return [...ids];
}

export function recordWritten(state: State, run: string, ids: readonly string[]): void {
  for (const id of ids) writtenBy(run).set(state, id, true);
}
