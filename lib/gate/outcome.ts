import { valuesWritten } from "@/lib/analysis/origin/facts";
import type { Json, JsonObject } from "@/lib/base/json";
import { structureOf } from "@/lib/base/leaves";
import type { StateReader } from "@/lib/base/state";
import type { Call } from "@/lib/fold/calls";
import { prepare } from "@/lib/judge/candidate";
import { checkInvariants } from "@/lib/judge/pack-rules";
import { tracesAll, type Constitution } from "@/lib/policy/constitution";
import { viewOfJson } from "@/lib/policy/world/lazy-map";
import { inverse, operate } from "@/lib/policy/world/operations";
import { learn } from "@/lib/policy/worlds";
import type { WorldChange } from "@/lib/schema/change";
import type { Proposal } from "@/lib/schema/evidence";

// What running a tool leaves behind.

/** What a call wrote, which matters only to a role that can learn facts. */
export function writtenIn(
  constitution: Constitution,
  call: Omit<Call, "id" | "run">,
  args: JsonObject,
): string[] | undefined {
  const role = constitution.roles.get(call.role);
  const hasFacts =
    role?.described.some(({ facts, leads }) => facts.length + leads.length > 0) === true ||
    tracesAll(constitution.bindingOf(call.role, call.tool, call.server));
  return hasFacts ? valuesWritten(args) : undefined;
}

/** The changes that give a failed call's effects back: none, if that would break an invariant. */
export function giveBack(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  applied: readonly WorldChange[],
): WorldChange[] {
  const { candidate, next } = prepare(constitution, state, proposal);
  if (!next) return [];
  try {
    for (const change of applied.toReversed()) {
      const step = inverse(next[change.in], change);
      if (step) candidate.diff.world.push(operate(next[step.in], step));
    }
  } catch {
    // The world has changed shape since, so the effects stay counted.
    return [];
  }
  return checkInvariants(candidate).length > 0 ? [] : candidate.diff.world;
}

/** What the world learns from a result. A result of another shape than the pack expects teaches nothing. */
export function learnedFrom(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  result: Json,
): WorldChange[] {
  const { candidate, next } = prepare(constitution, state, proposal);
  const { binding, variables } = candidate;
  if (!next || !binding?.tool?.learns.length) return [];
  try {
    return learn(state, next, binding, { ...variables, result: viewOfJson(structureOf(result, false)) });
  } catch {
    return [];
  }
}
