import { isOpenTo } from "@/lib/authority/routing";
import { Refusal } from "@/lib/base/errors";
import type { StateReader } from "@/lib/base/state";
import { constitutionInForce } from "@/lib/policy/constitution";
import { may } from "@/lib/schema/person";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { halts, type HaltRecord } from "@/lib/schema/records/governance";
import { motions, people } from "@/lib/schema/records/people";
import { agents, runs, type AgentRecord, type RunRecord } from "@/lib/schema/records/runs";

/** Checked again inside each command, so that a revocation binds from its commit. */
export function requireAgent(state: StateReader, id: string): AgentRecord {
  const agent = agents.get(state, id);
  if (!agent || agent.revoked) throw new Refusal("unauthenticated", "This agent key has been revoked.");
  const why = whyPaused(state, agent);
  if (why !== undefined) throw new Refusal("unauthenticated", `This agent key is paused. ${why}`);
  return agent;
}

/** The own agent of someone who joined by single sign-on works only while they could connect it anew. */
function whyPaused(state: StateReader, { role: name, motion, shared, ...agent }: AgentRecord): string | undefined {
  const owner = people.require(state, agent.owner);
  if (shared || !owner.vouched) return undefined;
  if (owner.lapsed) return "Its owner must use single sign-on in a browser, and then it works again.";
  const role = constitutionInForce(state).roles.get(name);
  const isSelfMade = motion !== null && motions.require(state, motion).signatures[0]?.by === owner.id;
  const isOpen = role && isSelfMade ? isOpenTo(role, owner) : may(owner.kind, "connect");
  return isOpen ? undefined : `The role ${name} is no longer open to its owner.`;
}

/**
 * An agent sees only its own key's runs, and its hosted run only through the hosted gateway.
 * That key is kept in the client's settings, so whoever reads them could otherwise post the tool's results.
 */
function isHidden(run: RunRecord | undefined, from: AgentRecord): boolean {
  return run?.agent !== from.id || (run.via === "hosted") !== (from.hosted ?? false);
}

export function findRun(state: StateReader, id: string, agent?: AgentRecord): RunRecord {
  const run = runs.get(state, id);
  if (!run || (agent && isHidden(run, agent))) throw new Refusal("not_found", "There is no such run.");
  if (agent && run.erased) {
    const remedy = run.via === "hosted" ? "The hosted gateway needs a new agent key." : "Start a new one.";
    throw new Refusal("erased", `This run has ended, since some of its record was erased. ${remedy}`);
  }
  return run;
}

export function findCase(state: StateReader, id: string, agent?: AgentRecord): CaseRecord {
  const record = cases.get(state, id);
  if (!record || (agent && isHidden(runs.get(state, record.run), agent))) {
    throw new Refusal("not_found", "There is no such case.");
  }
  return record;
}

export function findHalt(state: StateReader, id: string): HaltRecord {
  const halt = halts.get(state, id);
  if (!halt) throw new Refusal("not_found", "There is no such halt.");
  return halt;
}
