import { UNTRUSTED_SOURCE } from "@/lib/analysis/origin/indexing";
import { prepare, type Prepared } from "@/lib/analysis/origin/prepared";
import { flagsIn } from "@/lib/analysis/scan/flag";
import { Redactor, type Call } from "@/lib/analysis/scan/redactor";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import type { ReadyBlob } from "@/lib/log/entry";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import type { Flag } from "@/lib/schema/origin";
import type { Trace } from "@/lib/schema/records/memory";
import { tagWith } from "../identity/tag";
import { redactOutcome } from "./outcome";

type Outcome = { result: Json; changes: ActualChanges | undefined };

/** What a run is told or reads, as it was sent. */
export type Received =
  | { kind: "instruction"; said: string | { instruction: string }; untrusted: boolean }
  | { kind: "content"; read: { text: string; source: string } }
  | { kind: "outcome"; sent: Outcome; source: string; call: Call; cwd?: string | null };

export type Job<R extends Received = Received> = { received: R; markerKey: string; known: readonly Trace[] };

type ValueOf<R> = R extends { said: infer Said } ? Said : R extends { read: infer Read } ? Read : Outcome;

/** `value` is what was sent, redacted. `traces` are of the secrets that are new to the run. */
export type Reading<R extends Received = Received> = {
  value: ValueOf<R>;
  found: Flag[];
  traces: Trace[] | undefined;
  prepared: Prepared;
  /** Only from the thread. */
  blob?: ReadyBlob;
};

/** With a `source` it is read content. An untrusted key's instructions are that too. */
function redacted(redactor: Redactor, received: Received): { value: ValueOf<Received>; text: string; source?: string } {
  switch (received.kind) {
    case "instruction": {
      const value = redactor.instruction(received.said);
      const text = typeof value === "string" ? value : value.instruction;
      return { value, text, source: received.untrusted ? UNTRUSTED_SOURCE : undefined };
    }
    case "content": {
      const value = redactor.content(received.read, received.read.source);
      return { value, ...value };
    }
    case "outcome": {
      const value = redactOutcome(redactor, received.sent, received.call, received.cwd);
      return { value, text: textOfResult(value.result), source: received.source };
    }
  }
}

/** All the work on a text that needs no state: redacting it, scanning it for steering and cutting it into terms. */
export function read<R extends Received>({ received, markerKey, known }: Job<R>): Reading<R> {
  const redactor = new Redactor(tagWith(markerKey), known);
  const { value, text, source } = redacted(redactor, received);
  return {
    value: value as ValueOf<R>,
    found: source === undefined ? [] : flagsIn(text, source),
    traces: redactor.met,
    prepared: prepare(text, source === undefined ? "operator" : "content"),
  };
}
