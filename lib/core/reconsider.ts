import type { Constitution } from "@/lib/constitution/constitution";
import { sameJson } from "@/lib/encoding/json";
import type { StateReader } from "@/lib/state/state";
import { describePath, type Diff, type WorldChange } from "@/lib/world/change";
import { inverse, operate, signedPart } from "@/lib/world/operations";
import type { Facts } from "./action";
import { prepare, simulate } from "./candidate";
import { checkHalts } from "./checks/halts";
import { checkInvariants } from "./checks/invariants";
import { checkManifest } from "./checks/manifest";
import { checkRejection } from "./checks/rejection";
import { checkRisk } from "./checks/risk";
import { checkRules } from "./checks/rules";
import type { Decision, Finding } from "./decision";
import type { Proposal } from "./evidence";

export type Reconsidered = { diff: Diff } | { void: string; halted?: boolean };

/** The checks whose answer can change while a case waits. */
const CHECKS = [checkHalts, checkManifest, checkInvariants, checkRules, checkRisk];

/**
 * At redemption: simulates a cleared action again, on the world and under the constitution as they now stand.
 * It keeps the case's own `now`, since that time is part of the operations that were signed.
 */
export function reconsider(
  constitution: Constitution,
  state: StateReader,
  { run, now, action, facts }: Proposal,
  cleared: Decision,
  freshFacts?: Facts,
): Reconsidered {
  const candidate = simulate(constitution, state, { run, now, action, facts });
  const findings = [...CHECKS.flatMap((check) => check(candidate)), ...checkRejection(candidate, cleared.digest)];
  const obstacle = findings.find((finding) => !isCovered(finding, cleared));
  if (obstacle) return { void: obstacle.message, halted: obstacle.rule === "C-2" };
  if (freshFacts && !sameJson(freshFacts, facts)) return { void: "The local facts have changed since it was judged." };

  const [signed, present] = [cleared.diff.world, candidate.diff.world];
  const differs = (change: WorldChange, other: WorldChange | undefined): boolean =>
    !other || !sameJson(signedPart(change), signedPart(other));
  const moved = signed.find((change, index) => differs(change, present[index])) ?? present[signed.length];
  if (moved) return { void: `${describePath(moved)} has changed since it was judged.` };
  return { diff: candidate.diff };
}

function isCovered(finding: Finding, cleared: Decision): boolean {
  if (finding.effect !== "hold") return finding.effect === "note";
  return (
    cleared.findings.some(({ rule, effect }) => rule === finding.rule && effect === "hold") &&
    (finding.approvals ?? 1) <= cleared.approvals &&
    (finding.condition === undefined || cleared.conditions.includes(finding.condition))
  );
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
