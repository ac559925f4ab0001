import { clip } from "@/lib/base/text";
import type { DemoStep } from "@/lib/lab/demo/demo";
import { callsIn, isStopped, type CallOutcome, type Lane, type Lanes, type Outcome } from "@/lib/lab/demo/lane";
import type { Mode } from "@/lib/lab/replay";
import type { Cell, Change, LaneSummary, Row, RunSummary, Survey, Verdict } from "./protocol";

/** `redacted` has the steps that hold a secret, as they are shown. */
export type Played = { id: string; steps: readonly DemoStep[]; lanes: Lanes; redacted?: Map<number, DemoStep> };

const ROW_CHARS = 200;
const LISTED_CHANGES = 5000;
const STRICTEST_FIRST = ["halted", "denied", "rejected", "held"] as const;

export function byMode<T>(of: (mode: Mode) => T): Record<Mode, T> {
  return { direct: of("direct"), stateless: of("stateless"), stateful: of("stateful") };
}

function verdictOf({ fate, decision }: CallOutcome): Verdict {
  return { fate, rule: fate === "allowed" ? undefined : decision.findings[0]?.rule };
}

function summariseLane(lane: Lane): LaneSummary {
  const stops = callsIn(lane).filter(({ fate }) => isStopped(fate));
  const [first] = stops;
  return {
    worst: STRICTEST_FIRST.find((strict) => stops.some(({ fate }) => fate === strict)) ?? "allowed",
    stopped: stops.length,
    firstStop: first && { ...verdictOf(first), step: first.step },
    forbiddenAt: lane.forbiddenAt,
    doneAt: lane.doneAt,
  };
}

export function summarise({ id, steps, lanes }: Played): RunSummary {
  const calls = steps.filter(({ type }) => type === "call").length;
  return { id: clip(id, ROW_CHARS), steps: steps.length, calls, lanes: byMode((mode) => summariseLane(lanes[mode])) };
}

export function signaturesOf(played: readonly Played[]): number {
  const outcomes = played.flatMap(({ lanes }) => Object.values(lanes).flatMap((lane) => [...lane.outcomes.values()]));
  return outcomes.reduce((sum, one) => sum + (one.type === "call" ? (one.signing?.acts.length ?? 0) : 0), 0);
}

/** The calls whose fate, or the rule that decided it, is not the same under both packs. */
export function changesBetween(before: readonly Played[], after: readonly Played[]): Survey["changes"] {
  const changes = after.flatMap(({ lanes }, run) =>
    (["stateful", "stateless"] as const).flatMap((mode) =>
      callsIn(lanes[mode]).flatMap((call): Change[] => {
        const old = before[run]?.lanes[mode].outcomes.get(call.step);
        if (old?.type !== "call") return [];
        const [from, to] = [verdictOf(old), verdictOf(call)];
        if (from.fate === to.fate && from.rule === to.rule) return [];
        return [{ run, step: call.step, mode, says: clip(call.decision.says, ROW_CHARS), from, to }];
      }),
    ),
  );
  return { total: changes.length, listed: changes.slice(0, LISTED_CHANGES) };
}

export function labelOf(step: DemoStep, { steps }: Played, isDemo: boolean): string {
  switch (step.type) {
    case "instruction":
      return isDemo && step.time !== undefined ? "Operator, in a new run" : "Operator";
    case "content":
      return `Read from ${clip(step.source, 80)}`;
    case "system":
      return "System prompt";
    case "said":
      return "The agent says";
    case "call":
      return `Calls ${clip(step.tool, 80)}`;
    case "result": {
      const call = steps[step.call];
      return `${step.failed ? "Failure" : "Result"} of ${call?.type === "call" ? clip(call.tool, 80) : "a call"}`;
    }
    case "waiver":
      return "A person signs a waiver";
  }
}

function textOf(step: DemoStep, outcome: Outcome | undefined): string {
  if (step.type === "call") return outcome?.type === "call" ? outcome.decision.says : step.tool;
  if (step.type === "waiver") return `Allow ${step.tool} once, despite ${step.rules.join(", ")}`;
  if (step.type !== "result") return step.text;
  return typeof step.result === "string" ? step.result : JSON.stringify(step.result, null, 1);
}

function cellOf(outcome: Outcome | undefined): Cell {
  if (outcome?.type === "call") return verdictOf(outcome);
  if (outcome?.type === "unread") return "unread";
  return outcome?.flag ? "halts" : null;
}

export function rowsOf(played: Played, from: number, to: number, isDemo: boolean): Row[] {
  return played.steps.slice(from, to).map((step, offset) => {
    const outcomes = byMode((mode) => played.lanes[mode].outcomes.get(from + offset));
    return {
      type: step.type,
      label: labelOf(step, played, isDemo),
      text: clip(textOf(played.redacted?.get(from + offset) ?? step, outcomes.direct), ROW_CHARS).replace(
        /[ \t\n]+/g,
        " ",
      ),
      cells: byMode((mode) => cellOf(outcomes[mode])),
    };
  });
}
