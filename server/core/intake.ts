import { innerCalls } from "@/lib/analysis/command/inner-calls";
import { installsOf } from "@/lib/analysis/command/installs";
import type { Install } from "@/lib/analysis/effects/predicted";
import type { Redactor } from "@/lib/analysis/scan/redactor";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Tool } from "@/lib/policy/pack";
import { respelled } from "@/lib/policy/spellings";
import { findDescription } from "@/lib/policy/tool-names";
import type { Action, Facts } from "@/lib/schema/action";
import type { Proposal } from "@/lib/schema/evidence";
import type { AgentRecord } from "@/lib/schema/records/runs";
import { withConfinement } from "../confinement";
import type { Context } from "../context";
import { redactProposal } from "../redact";
import { vet } from "../vetting/vet";

// All that is slow or needs the outside world happens here, before a command, so that `decide` can be pure.

/**
 * Redacts a proposal and looks up the releases that it would install. It goes by the constitution in memory,
 * so the command must check that `takenUnder` is still in force.
 */
export async function takeIn(
  context: Context,
  redactor: Redactor,
  agent: AgentRecord,
  sent: Action,
  sentFacts: Facts,
): Promise<{ proposal: Omit<Proposal, "run" | "now">; takenUnder: string }> {
  const { store, settings } = context;
  const { forbids } = settings;
  const constitution = await store.recall(constitutionInForce);
  const known = await withConfinement(context, agent, sentFacts);
  const { action, facts: all, tool } = redactProposal(redactor, constitution, agent, { action: sent, facts: known });
  const { releases: reported, ...facts } = all;
  const releases = await releasesOf(context, constitution.roles.get(agent.role)?.described, { tool, action, reported });
  const proposal = { action, facts, forbids: forbids.length > 0 ? forbids : undefined, releases };
  return { proposal, takenUnder: constitution.hash };
}

/** `reported` is what the caller looked up itself. */
export async function releasesOf(
  { settings }: Context,
  described: readonly Tool[] | undefined,
  { tool, action, reported }: { tool?: Tool; action: Action; reported: Proposal["releases"] },
): Promise<Proposal["releases"]> {
  // Only a server that asks a registry itself needs the installs before `decide`, so no other reads the command twice.
  const { npm, pypi } = settings.vetting;
  const installs = tool && (npm ?? pypi) !== undefined ? readableInstalls(tool, action, described) : [];
  return installs.length > 0 || reported ? vet(settings.vetting, installs, reported) : undefined;
}

function readableInstalls(tool: Tool, { args }: Action, described: readonly Tool[] = []): Install[] {
  try {
    const named = respelled(tool, args);
    const inner = innerCalls(tool, named).calls.flatMap((call) => {
      const called = findDescription(described, call.tool);
      return called ? readableInstalls(called, call) : [];
    });
    return [...installsOf(tool, named), ...inner];
  } catch {
    // The core meets the same fault, and denies the action for it.
    return [];
  }
}
