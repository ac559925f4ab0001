import { Refusal } from "@/lib/errors";
import { agents, cases, runs, type AgentRecord, type CaseRecord, type RunRecord } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";

/** Checked again inside each command, so that a revocation binds from its commit. */
export function requireAgent(state: StateReader, id: string): AgentRecord {
  const agent = agents.get(state, id);
  if (!agent || agent.revoked) throw new Refusal("unauthenticated", "This agent key has been revoked.");
  return agent;
}

/** To an agent, what belongs to another key does not exist. */
function visible<T extends { agent: string }>(record: T | undefined, to: AgentRecord | undefined, what: string): T {
  if (!record || (to && record.agent !== to.id)) throw new Refusal("not_found", `There is no such ${what}.`);
  return record;
}

export function findRun(state: StateReader, id: string, agent?: AgentRecord): RunRecord {
  return visible(runs.get(state, id), agent, "run");
}

export function findCase(state: StateReader, id: string, agent?: AgentRecord): CaseRecord {
  return visible(cases.get(state, id), agent, "case");
}
