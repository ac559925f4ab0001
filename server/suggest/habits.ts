import { isWorking } from "@/lib/analysis/effects/branches";
import { canRecur, isWaivable, scopeLike } from "@/lib/authority/waiver-scope";
import { own } from "@/lib/base/json";
import { HABIT_APPROVALS } from "@/lib/base/limits";
import type { WaivedEffect, WaivedThing, WaiverScope } from "@/lib/schema/statement";
import type { JudgedCall } from "./past";

/** The same thing, approved again and again in one workspace. `scope` covers those calls, and `sample` is the newest. */
export type Habit = { scope: WaiverScope & { effects: WaivedEffect[] }; calls: JudgedCall[]; sample: JudgedCall };

/** A working branch is new for each task, so `fix-login` also stands for `fix-*`. Nothing else is ever widened. */
function byPrefix(thing: WaivedThing): WaivedThing {
  if (!("key" in thing) || thing.label !== "branch" || !isWorking(thing.key)) return thing;
  const prefix = /^[\p{L}\p{N}]+[/_-](?=.)/u.exec(thing.key)?.[0];
  return prefix ? { label: thing.label, kind: thing.kind, pattern: `${prefix}*` } : thing;
}

const widened = (effect: WaivedEffect): WaivedEffect =>
  effect.kind === "destroy" ? effect : { ...effect, on: effect.on.map(byPrefix) };

function scopeOf({ held }: JudgedCall, shape: (effect: WaivedEffect) => WaivedEffect): Habit["scope"] {
  const { effects = [], ...scope } = scopeLike(held);
  return { ...scope, run: null, workspace: held.cwd, effects: effects.map(shape) };
}

/** Amounts do not tell habits apart. A habit's bound is the highest that was approved. */
function gather(calls: readonly JudgedCall[], shape: (effect: WaivedEffect) => WaivedEffect): Habit[] {
  const habits = new Map<string, Habit>();
  for (const call of calls) {
    const scope = scopeOf(call, shape);
    const effects = scope.effects.map((effect) => ({ ...effect, amounts: Object.keys(effect.amounts ?? {}).sort() }));
    const key = JSON.stringify({ ...scope, effects });
    const habit = habits.get(key) ?? { scope, calls: [], sample: call };
    habit.calls.push(call);
    habit.scope.effects = habit.scope.effects.map((effect, at) => {
      const bounds = Object.entries(effect.amounts ?? {}).map(
        ([name, most]) => [name, Math.max(most, own(scope.effects[at]?.amounts, name) ?? most)] as const,
      );
      return effect.amounts ? { ...effect, amounts: Object.fromEntries(bounds) } : effect;
    });
    habits.set(key, habit);
  }
  return [...habits.values()].filter((habit) => habit.calls.length >= HABIT_APPROVALS);
}

/** `approved` come newest first. The literal habits come before those with a pattern, and then the commonest first. */
export function habitsIn(approved: readonly JudgedCall[]): Habit[] {
  const literal = (effect: WaivedEffect): WaivedEffect => effect;
  const thingsOf = ({ held }: JudgedCall): string => JSON.stringify(held.effects?.map(({ on }) => on));
  const isVaried = ({ calls }: Habit): boolean => new Set(calls.map(thingsOf)).size >= HABIT_APPROVALS;
  const commonest = (habits: Habit[]): Habit[] => habits.sort((a, b) => b.calls.length - a.calls.length);
  return [...commonest(gather(approved, literal)), ...commonest(gather(approved, widened).filter(isVaried))];
}

const GRAVE_KINDS: readonly WaivedEffect["kind"][] = ["expose", "elevate", "persist"];

/** Why a person should go on being asked, however often they have said yes. */
export function whyAlwaysAsk({ scope: { effects, rules }, sample: { decision, held } }: Habit): string | undefined {
  const any = (test: (effect: WaivedEffect) => unknown): boolean => effects.some(test);
  const isShared = (thing: WaivedThing): boolean => "key" in thing && thing.label === "branch" && !isWorking(thing.key);
  if (decision.court) return "The court hears it, so it is not routine.";
  if (decision.approvals > 1) return "It needs more than one person.";
  if (!rules.every(isWaivable) || held.holds.some(({ waivedBy }) => waivedBy?.length === 0))
    return "Nobody may waive what holds it.";
  if (!effects.every(canRecur)) return "What it touches is not known until it runs.";
  if (any(({ forced }) => forced)) return "It overrides a safeguard.";
  if (any(({ kind }) => GRAVE_KINDS.includes(kind)))
    return "It exposes a secret, raises privilege or outlives the run.";
  if (any(({ kind, reach }) => kind === "destroy" && reach !== "project")) return "It destroys beyond the project.";
  if (any(({ on }) => on.some(isShared))) return "Others build on that branch, or deploy from it.";
  if (any(({ carries }) => carries?.some((what) => !what.startsWith("unseen-reference"))))
    return "It carries data, code or a package that may differ next time.";
  return undefined;
}
