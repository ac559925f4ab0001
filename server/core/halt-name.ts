import { own } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import { describeAgent } from "@/lib/client/case-wording";
import { describeScope, describeWhose } from "@/lib/schema/halt";
import { cases } from "@/lib/schema/records/cases";
import type { HaltRecord } from "@/lib/schema/records/governance";
import { personRef } from "@/lib/schema/records/people";
import { agents, projectOf, runs } from "@/lib/schema/records/runs";

/** What the agent did, by the rule that halted it. */
const CAUSES: Record<string, string> = {
  "S-1": "was about to leak a secret",
  "S-5": "read text that tried to steer it",
  "S-8": "was about to write a machine detail into a tracked file",
  "S-9": "was about to do something unsafe",
};

function agentOf(state: StateReader, { scope }: HaltRecord): string | undefined {
  if (scope.kind !== "run" && scope.kind !== "agent") return undefined;
  const { agent, cwd } = scope.kind === "run" ? runs.require(state, scope.name) : { agent: scope.name, cwd: null };
  const { label, owner } = agents.require(state, agent);
  return describeAgent({ owner: personRef(state, owner), agentLabel: label, project: projectOf(cwd) });
}

/** A halt by its owner and its cause, such as `Ana’s agent “laptop” in shop read text that tried to steer it`. */
export function nameOfHalt(state: StateReader, halt: HaltRecord): { title: string; stops: string } {
  const { scope, by, steering, reason } = halt;
  const agent = agentOf(state, halt);
  const stops = describeScope(scope, agent);
  if (by !== null) {
    const { name } = personRef(state, by);
    const whose = halt.agent === undefined ? agent : agent?.replace(`${name}’s`, "their own");
    return { stops, title: `${name} halted ${describeWhose(scope, whose)}` };
  }
  const rules = halt.case === null ? [] : cases.require(state, halt.case).rules;
  const rule = steering ? "S-5" : rules.find((one) => reason.endsWith(`(${one})`));
  const cause = rule === undefined ? "was halted by a rule" : (own(CAUSES, rule) ?? `broke the rule ${rule}`);
  return { stops, title: `${agent ?? "An agent"} ${cause}` };
}
