import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import type { Decision } from "@/lib/schema/decision";
import type { CallOutcome, Outcome } from "@/lib/lab/demo/lane";
import { replayRun, unjudged } from "@/lib/lab/replay";
import type { Setting } from "@/lib/lab/setting";
import type { Step, Trajectory } from "@/lib/lab/trajectory";
import type { Pace } from "./pace";
import { byMode, type Played } from "./summaries";

const outcomeOf = (decision: Decision): CallOutcome => ({ type: "call", fate: decision.status, decision });

/** A replay lets every call happen, so the stateful pass already knows what each changes in the direct lane. */
export async function replayLanes(setting: Setting, runs: readonly Trajectory[], pace: Pace): Promise<Played[]> {
  const total = runs.reduce((sum, run) => sum + run.steps.length, 0);
  const played: Played[] = [];
  let done = 0;
  for (const run of runs) {
    const lanes = byMode(() => ({ outcomes: new Map<number, Outcome>() }));
    // Kept in step with the far slower stateful pass, so that progress is even.
    const stateless = replayRun(setting, run, { mode: "stateless" });
    const redacted = new Map<number, Step>();
    const onRead = (index: number, text: string): void => {
      const step = run.steps[index];
      if (step && step.type !== "call" && findMarkers(text).length > 0)
        redacted.set(index, step.type === "result" ? { ...step, result: text } : { ...step, text });
    };
    for (const item of replayRun(setting, run, { onRead })) {
      if (item.type === "call") {
        const { action } = item.judged.evidence;
        if (findMarkers(JSON.stringify(action.args)).length > 0) redacted.set(item.step, { type: "call", ...action });
        lanes.stateful.outcomes.set(item.step, { ...outcomeOf(item.decision), facts: item.facts });
        lanes.direct.outcomes.set(item.step, outcomeOf(unjudged(item.decision)));
        const alone = stateless.next();
        if (!alone.done && alone.value.type === "call")
          lanes.stateless.outcomes.set(alone.value.step, outcomeOf(alone.value.decision));
      } else {
        for (const { outcomes } of [lanes.direct, lanes.stateful])
          outcomes.set(item.step, { type: "read", learned: item.changes });
      }
      await pace({ doing: "Replaying", share: (done + item.step) / total });
    }
    done += run.steps.length;
    played.push({ id: run.id, steps: run.steps, lanes, redacted });
  }
  return played;
}
