import { summaryOf } from "@/lib/constitution/cel/expression";
import type { Rule } from "@/lib/constitution/pack";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";
import type { HaltScope } from "../halt";

export function haltScopeFor({ runRecord: run, action }: Candidate, kind: Rule["scope"] = "run"): HaltScope {
  if (kind === "all") return { kind };
  if (kind === "run") return run.untrusted ? { kind: "agent", name: run.agent } : { kind, name: run.id };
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
    return { effect: rule.then, message: rule.because, scope, ...citing(rule) };
  } catch (error) {
    // Nobody may sign past what might have been a refusal, yet one bad argument should not halt a run.
    const effect = rule.then === "note" || rule.then === "hold" ? "hold" : "deny";
    return {
      effect,
      message: `This rule could not be checked (${summaryOf(error)}): ${rule.because}`,
      ...citing(rule),
    };
  }
}

function citing({ id, approvals, verify, when }: Rule): Omit<Finding, "effect" | "message"> {
  return { rule: id, approvals, condition: verify, evidence: { when } };
}
