import type { serve } from "@/server/serve";
import { collect, propose, proposeOnWaiver, redeem, redeemStale, sign } from "./case-steps";
import * as govern from "./governance-steps";
import { startTrial, Violation, type Trial } from "./trial";

type Step = (trial: Trial) => Promise<void>;

/** Steps come singly, and in short sequences that put a change between a capability's issue and its use. */
const WEIGHTS: [number, ...Step[]][] = [
  [14, propose],
  [8, sign],
  [3, collect],
  [10, redeem],
  [4, redeemStale],
  [3, proposeOnWaiver],
  [8, govern.retract],
  [10, govern.widen],
  [3, govern.secondLate],
  [3, govern.passTime, redeemStale],
  [1, govern.halt],
  [2, propose, govern.halt, redeemStale, propose, govern.retract],
  [2, propose, govern.halt, govern.retract, redeemStale],
  [3, propose, govern.narrow, redeemStale, propose, govern.widen],
  [3, propose, govern.tighten, redeemStale, propose, govern.widen],
  [3, govern.waive, proposeOnWaiver, redeem, proposeOnWaiver],
  [3, govern.waive, proposeOnWaiver, govern.revokeWaiver, redeemStale],
  [3, govern.waive, proposeOnWaiver, govern.passTime, redeemStale],
];
const SEQUENCES = WEIGHTS.flatMap(([weight, ...steps]) => Array<Step[]>(weight).fill(steps));

/** Takes random steps on a server and on the model, and stops at the first violation. */
export async function drive(start: typeof serve, seed: string, steps: number) {
  const trial = await startTrial(start, seed);
  const { counts, disagreements } = trial;
  let step = 0;
  try {
    while (step < steps) {
      for (const take of trial.pick(SEQUENCES)) {
        await take(trial);
        step++;
      }
    }
    return { counts, disagreements, bundle: await trial.export() };
  } catch (error) {
    if (error instanceof Violation) return { counts, disagreements, violation: error };
    throw error;
  } finally {
    await trial.close();
  }
}
