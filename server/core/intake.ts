import { grants } from "@/lib/constitution/constitution";
import { constitutionInForce } from "@/lib/constitution/in-force";
import type { Tool } from "@/lib/constitution/pack";
import type { Action, Facts } from "@/lib/core/action";
import type { Proposal } from "@/lib/core/evidence";
import { isShownArgument } from "@/lib/origin/targets";
import { redactJson } from "@/lib/scan/redact";
import { installsOf, type Install } from "@/lib/sentinel/release";
import type { AgentRecord } from "@/lib/state/records";
import type { Context } from "../context";
import { vet } from "../vetting/vet";

// All that is slow or needs the outside world happens here, before a command, so that `decide` can be pure.

/** Replaces each credential by its marker. */
export function redact<T>({ identity }: Context, value: T, keep?: (path: string[]) => boolean): T {
  return redactJson(value, (secret) => identity.key.tag(secret), keep);
}

/** `expected` is a constitution's hash that the command will insist on, so that one in memory cannot be out of date. */
export async function redactProposal(
  context: Context,
  agent: AgentRecord,
  action: Action,
  facts: Facts,
  expected?: string,
): Promise<{ action: Action; facts: Facts; tool?: Tool }> {
  const known = context.store.peek(constitutionInForce);
  const { roles } = known && known.hash === expected ? known : await context.store.read(constitutionInForce);
  const role = roles.get(agent.role);
  const tool = role && grants(role, action.tool) ? role.described.get(action.tool) : undefined;
  return { ...redact(context, { action, facts }, isShownArgument(tool)), tool };
}

export async function takeIn(
  context: Context,
  agent: AgentRecord,
  sent: Action,
  sentFacts: Facts,
  expected?: string,
): Promise<Omit<Proposal, "run" | "now">> {
  const { action, facts, tool } = await redactProposal(context, agent, sent, sentFacts, expected);
  const { forbids, vetting } = context.settings;
  const installs = tool ? readableInstalls(tool, action) : [];
  const releases = installs.length > 0 ? await vet(vetting, installs) : undefined;
  return { action, facts, forbids: forbids.length > 0 ? forbids : undefined, releases };
}

function readableInstalls(tool: Tool, { args }: Action): Install[] {
  try {
    return installsOf(tool, args);
  } catch {
    // The core meets the same fault, and denies the action for it.
    return [];
  }
}
