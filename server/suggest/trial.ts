import { coversEffect, heldEffectOf, lifts, type WaiverTerms } from "@/lib/authority/waiver-scope";
import type { JsonObject } from "@/lib/base/json";
import type { SuggestionView, TriedView } from "@/lib/client/views/overview";
import { loadPack } from "@/lib/policy/pack";
import type { Hold } from "@/lib/schema/records/cases";
import type { RiskyCalls } from "../risky-calls";
import type { Habit } from "./habits";
import { neighboursOf, type Neighbour } from "./neighbours";
import { judgeAgain, type JudgedCall, type Present } from "./past";

// The back-test of one change.

export type Bench = {
  present: Present;
  /** The waivers that are live. A change may let a call through together with one of them. */
  waivers: WaiverTerms[];
  risky: RiskyCalls;
  /** Lets the gate go on between two decisions. It throws once the caller has gone. */
  giveWay: () => Promise<void>;
};

const isWaived = ({ waivers }: Bench, { held }: JudgedCall, hold: Hold): boolean =>
  waivers.some((terms) => terms.countsFor(held.role) && terms.lifts(held, hold, terms.signatures.length || 1));

export const passesToday = (bench: Bench, call: JudgedCall): boolean =>
  call.decision.status === "allowed" ||
  (call.decision.status === "held" && call.held.holds.every((hold) => isWaived(bench, call, hold)));

/** It goes by the effects alone, so a refusal counts in whichever role or project it was, and under whichever rule. */
export const resembles = ({ scope }: Habit, { decision }: JudgedCall): boolean =>
  (decision.effects ?? []).some((effect, index) =>
    scope.effects.some((listed) => coversEffect(listed, heldEffectOf(effect, index))),
  );

/** The holds on a call that would remain. */
function remainingUnder(change: SuggestionView["change"], present: Present): (call: JudgedCall) => Hold[] {
  if (change.type === "waiver")
    return ({ held }) => held.holds.filter((hold) => !lifts({ ...change.scope, case: null }, 1, held, hold));
  const constitution = present.constitution.amended(change.pack, loadPack(change.source, change.pack));
  return (call) => judgeAgain({ ...present, constitution }, call).held.holds;
}

function shippedFor({ commands, calls }: RiskyCalls, tool: string, args: JsonObject, shell?: string): Neighbour[] {
  return shell === undefined
    ? Object.entries(calls).flatMap(([why, all]) => all.flatMap((one) => (one.tool === tool ? { ...one, why } : [])))
    : Object.entries(commands).flatMap(([why, all]) => all.map((line) => ({ args: { ...args, [shell]: line }, why })));
}

/** Risky calls are judged as if the agent had made them in place of the habit's newest call. */
export async function tryChange(
  bench: Bench,
  habit: Habit,
  change: SuggestionView["change"],
  asked: readonly JudgedCall[],
): Promise<Pick<SuggestionView, "spares" | "neighbours" | "risky">> {
  const { present, giveWay } = bench;
  const { sample } = habit;
  const { tool, args } = sample.action;
  const remaining = remainingUnder(change, present);
  const loosens = (call: JudgedCall): boolean => remaining(call).length < call.held.holds.length;
  const clears = (call: JudgedCall): boolean =>
    call.decision.status === "held" && loosens(call) && remaining(call).every((hold) => isWaived(bench, call, hold));

  async function attempt(all: Neighbour[], fails: (call: JudgedCall) => boolean): Promise<TriedView[]> {
    const tried: TriedView[] = [];
    for (const { args, why } of all) {
      await giveWay();
      const call = judgeAgain(present, { ...sample, action: { tool, args } });
      const { says } = call.decision;
      tried.push({
        says,
        why,
        outcome: fails(call) ? "let-through" : passesToday(bench, call) ? "unguarded" : "stopped",
      });
    }
    return tried;
  }

  let spares = 0;
  for (const call of asked) {
    await giveWay();
    if (clears(call)) spares++;
  }
  const shell = present.constitution.bindingOf(sample.record.role, tool)?.tool?.shell;
  return {
    spares,
    // A neighbour keeps the rest of the habit, so some of its holds may rightly go.
    neighbours: await attempt(neighboursOf(habit, shell), clears),
    risky: await attempt(shippedFor(bench.risky, tool, args, shell), loosens),
  };
}
