import { RULE_STEPS } from "@/lib/base/limits";

// An agent chooses the size of what a rule reads. Work is counted and not timed, so that a replay ends the same way.

export type Budget = { left: number };

export const newBudget = (): Budget => ({ left: RULE_STEPS });

const ITEMS_A_STEP = 16;
const CHARACTERS_A_STEP = 256;

/** Made once, since `all` and `exists` go on after an error and meet it again at each member. */
const SPENT = new Error(`it takes more than ${RULE_STEPS} steps`);

let current: Budget | undefined;
let allowance: Budget | undefined;

export function charge(steps: number): void {
  if (!current) return;
  if (allowance && (allowance.left -= steps) < 0) throw SPENT;
  if ((current.left -= steps) < 0) throw SPENT;
}

/** Charges every expression that `work` evaluates to `shared` too. Once that is spent, they all fail at once. */
export function allowing<T>(shared: Budget, work: () => T): T {
  allowance = shared;
  try {
    return work();
  } finally {
    allowance = undefined;
  }
}

/** For one pass over a list or a text. */
export function chargeFor<T>(value: T): T {
  if (typeof value === "string") charge(value.length / CHARACTERS_A_STEP);
  else if (Array.isArray(value)) charge(value.length / ITEMS_A_STEP);
  return value;
}

/** Fails past the budget, even where CEL would absorb the error. */
export function within<T>(budget: Budget, evaluate: () => T): T {
  current = budget;
  try {
    if (allowance && --allowance.left < 0) throw SPENT;
    const value = evaluate();
    charge(0);
    return value;
  } finally {
    current = undefined;
  }
}
