import type { Rule } from "@/lib/policy/pack";
import { viewOfJson } from "@/lib/policy/world/lazy-map";
import type { Finding } from "@/lib/schema/decision";
import { runScope, type HaltScope } from "@/lib/schema/halt";
import { routingOf } from "@/lib/schema/routing";
import { whyFailed, type Candidate } from "./candidate";

function haltScopeFor({ runRecord: run, action }: Candidate, kind: Rule["scope"] = "run"): HaltScope {
  if (kind === "all") return { kind };
  if (kind === "run") return runScope(run);
  return { kind, name: kind === "role" ? run.role : action.tool };
}

export function checkRules(candidate: Candidate): Finding[] {
  if (candidate.failure !== undefined) return [];
  return (candidate.binding?.rules ?? []).map((rule) => checkRule(candidate, rule)).filter((one) => one !== undefined);
}

function checkRule(candidate: Candidate, rule: Rule): Finding | undefined {
  try {
    if (!rule.applies(candidate.variables)) return undefined;
    const scope = rule.then === "halt" ? haltScopeFor(candidate, rule.scope) : undefined;
    const about = rule.then === "hold" ? heldBy(candidate, rule) : undefined;
    return { effect: rule.then, message: rule.because, scope, about, ...citing(rule) };
  } catch (error) {
    // Nobody may sign past what might have been a refusal, yet one bad argument should not halt a run.
    const effect = rule.then === "note" || rule.then === "hold" ? "hold" : "deny";
    return {
      effect,
      message: `This rule could not be checked (${whyFailed(candidate, error)}): ${rule.because}`,
      ...citing(rule),
    };
  }
}

/** Past this many effects, a rule is not tried on each. */
const MAX_TRIED = 50;

/** The effects that a rule holds: those on which it fires alone, if it fires on none of the rest. Else, all. */
function heldBy(candidate: Candidate, rule: Rule): number[] {
  const { effects, diff, variables } = candidate;
  const all = effects.map((_, index) => index);
  const firesOn = (places: readonly number[]): boolean => {
    const some = effects.filter((_, index) => places.includes(index));
    // The files' effects come last, in the files' order.
    const files = diff.files.filter((_, index) => places.includes(effects.length - diff.files.length + index));
    try {
      return rule.applies({ ...variables, files, effects: viewOfJson(some) });
    } catch {
      return true;
    }
  };
  if (effects.length === 1 || effects.length > MAX_TRIED || firesOn([])) return all;
  const alone = all.filter((index) => firesOn([index]));
  return alone.length === 0 || firesOn(all.filter((index) => !alone.includes(index))) ? all : alone;
}

function citing(rule: Rule): Omit<Finding, "effect" | "message"> {
  const { id, approvals, verify, when, seenBy } = rule;
  return { rule: id, approvals, condition: verify, evidence: { when }, ...routingOf(rule), ...(seenBy && { seenBy }) };
}

export function checkInvariants(candidate: Candidate): Finding[] {
  const { binding, after, diff, failure, variables } = candidate;
  if (failure !== undefined) {
    return [{ rule: "world", effect: "deny", message: `What this would change cannot be worked out: ${failure}.` }];
  }
  const onlyReads = binding?.tool?.kind === "read" && diff.world.length === 0;
  if (!binding || !after || onlyReads) return [];
  return binding.invariants.flatMap(({ id, must, because, holds }): Finding[] => {
    const finding = { rule: id, effect: "deny", evidence: { must } } as const;
    try {
      return holds(variables, after, diff.world) ? [] : [{ message: because, ...finding }];
    } catch (error) {
      return [
        { message: `This invariant could not be checked (${whyFailed(candidate, error)}): ${because}`, ...finding },
      ];
    }
  });
}
