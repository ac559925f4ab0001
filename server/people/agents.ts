import { sha256 } from "@/lib/base/hash";
import { Refusal } from "@/lib/base/errors";
import { agentIdOf } from "@/lib/authority/keys";
import { seesAgent } from "@/lib/authority/sight";
import { people } from "@/lib/schema/records/people";
import { agents, type AgentRecord } from "@/lib/schema/records/runs";
import type { StateReader } from "@/lib/base/state";
import type { Appender } from "@/lib/fold/appender";
import { voidOpenCases } from "@/lib/gate/halts";
import type { Context } from "../context";
import { requireAgent } from "../lookup";

/** `rechecked` says that the request gets no answer before a command has called `requireAgent`, so memory will do. */
export async function findAgent({ store }: Context, key: string, rechecked = false): Promise<AgentRecord | undefined> {
  const hash = sha256(key);
  const query = (state: StateReader): AgentRecord | undefined => agents.get(state, agentIdOf(hash));
  const isLive = (agent: AgentRecord | undefined): agent is AgentRecord => agent?.hash === hash && !agent.revoked;
  const remembered = rechecked ? store.peek(query) : undefined;
  if (isLive(remembered)) return remembered;
  return store.read((state) => {
    const agent = query(state);
    return isLive(agent) ? requireAgent(state, agent.id) : undefined;
  });
}

export function revokeAgent({ store }: Context, by: string, id: string): Promise<void> {
  return store.write((tx) => {
    const agent = agents.get(tx, id);
    // The keys that a person sees are those that they look after.
    if (!agent || !seesAgent(tx, people.require(tx, by), id))
      throw new Refusal("not_found", "There is no such agent key.");
    if (!agent.revoked) revoke(tx, id, by);
  });
}

/** A leaver's own agents leave with them. A shared key goes on. */
export function revokeAgentsOf(tx: Appender, person: string, by: string): void {
  for (const { id, owner, shared, revoked } of agents.all(tx))
    if (owner === person && !shared && !revoked) revoke(tx, id, by);
}

function revoke(tx: Appender, agent: string, by: string): void {
  tx.append({ type: "agent.revoked", agent, by });
  voidOpenCases(tx, (subject) => subject.agent === agent, {
    status: "expired",
    reason: "Its agent's key was revoked.",
    by,
  });
}
