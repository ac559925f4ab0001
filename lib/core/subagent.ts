import type { Constitution } from "@/lib/constitution/constitution";
import { sameJson } from "@/lib/encoding/json";
import { runs } from "@/lib/state/records/runs";
import { Overlay, type StateReader } from "@/lib/state/state";
import type { Decision, Finding } from "./decision";
import type { Proposal } from "./evidence";

type Judge = (constitution: Constitution, state: StateReader, proposal: Proposal) => { decision: Decision };

const NOTHING = { findings: [], court: null, passkeys: false };

/**
 * What the role named by `facts.subagent` finds beyond the run's own role, and asks of the court and of signers. All only add,
 * so naming a subagent cannot widen a key.
 */
export function judgeSubagent(
  judge: Judge,
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  found: readonly Finding[],
): Pick<Decision, "findings" | "court" | "passkeys"> {
  if (proposal.facts.subagent === undefined) return NOTHING;
  const { subagent: role, ...facts } = proposal.facts;
  if (typeof role !== "string" || !constitution.roles.has(role)) return NOTHING;
  const recast = new Overlay(state);
  runs.update(recast, proposal.run, { role });
  const { decision } = judge(constitution, recast, { ...proposal, facts });
  if (!decision.enforced) return NOTHING;
  const isKnown = ({ rule, effect, message, approvals }: Finding): boolean =>
    found.some((old) =>
      sameJson([old.rule, old.effect, old.message, old.approvals], [rule, effect, message, approvals]),
    );
  const { findings, court, passkeys } = decision;
  return { findings: findings.filter((finding) => !isKnown(finding)), court, passkeys };
}
