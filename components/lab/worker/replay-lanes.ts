import type { Lane } from "@/lib/trajectory/demo/lane";
import { replayRun, unjudged } from "@/lib/trajectory/replay";
import type { Setting } from "@/lib/trajectory/setting";
import type { Trajectory } from "@/lib/trajectory/trajectory";
import type { Pace } from "./pace";
import type { Played } from "./summaries";

/** A replay lets every call happen, so the stateful pass already knows what each changes in the other two lanes. */
export async function replayLanes(setting: Setting, runs: readonly Trajectory[], pace: Pace): Promise<Played[]> {
  const total = 2 * runs.reduce((sum, run) => sum + run.steps.length, 0);
  const all: Played[] = [];
  let done = 0;
  for (const run of runs) {
    const empty = (): Lane => ({ outcomes: new Map() });
    const lanes = { direct: empty(), stateless: empty(), stateful: empty() };
    for (const mode of ["stateful", "stateless"] as const) {
      for (const item of replayRun(setting, run, { mode })) {
        if (item.type === "call") {
          const { step, decision } = item;
          lanes[mode].outcomes.set(step, { type: "call", fate: decision.status, decision });
          if (mode === "stateful")
            lanes.direct.outcomes.set(step, { type: "call", fate: "allowed", decision: unjudged(decision) });
        } else {
          for (const lane of [lanes.direct, lanes[mode]])
            lane.outcomes.set(item.step, { type: "read", learned: item.changes });
        }
        await pace({ doing: "Replaying", share: (done + item.step) / total });
      }
      done += run.steps.length;
    }
    all.push({ id: run.id, steps: run.steps, lanes });
  }
  return all;
}
