import type { Constitution } from "@/lib/constitution/constitution";
import type { Demand } from "@/lib/court/hearing";
import { sameJson } from "@/lib/encoding/json";
import type { TracedTarget } from "@/lib/origin/origin";
import type { StateReader } from "@/lib/state/state";
import { describePath, type Diff, type WorldChange } from "@/lib/world/change";
import { signedPart } from "@/lib/world/operations";
import type { Facts } from "./action";
import { simulate } from "./candidate";
import { checkDirectives, governing } from "./checks/directives";
import { checkHalts } from "./checks/halts";
import { checkInvariants } from "./checks/invariants";
import { checkManifest } from "./checks/manifest";
import { checkPin } from "./checks/pin";
import { checkRejection } from "./checks/rejection";
import { checkRisk } from "./checks/risk";
import { checkRules } from "./checks/rules";
import { decide } from "./decide";
import type { Decision, Finding } from "./decision";
import type { Evidence } from "./evidence";
import { bindsObserved } from "./weigh";

export type Reconsidered = { diff: Diff } | { void: string; halted?: boolean };

/** The checks whose answer can change while a case waits. */
const CHECKS = [checkHalts, checkManifest, checkPin, checkDirectives, checkInvariants, checkRules, checkRisk];

/**
 * At redemption: simulates a cleared action again, on the world and under the constitution as they now stand.
 * It keeps the case's own `now`, since that time is part of the operations that were signed.
 */
export function reconsider(
  constitution: Constitution,
  state: StateReader,
  proposal: Evidence,
  cleared: Decision,
  freshFacts?: Facts,
): Reconsidered {
  const candidate = simulate(constitution, state, proposal);
  const observed = candidate.role?.mode === "observe";
  const isUnvouched = ({ origin, ...value }: TracedTarget): boolean =>
    origin.from === "directive" && governing(candidate, value)?.effect !== "permit";
  // An amendment or the end of a permit can change any finding, so then the whole case is decided again.
  const { findings, court } =
    constitution.hash !== proposal.constitution || cleared.targets.some(isUnvouched)
      ? decide(constitution, state, proposal).decision
      : {
          findings: [...CHECKS.flatMap((check) => check(candidate)), ...checkRejection(candidate, cleared.digest)],
          court: null,
        };
  const obstacle = findings.find((finding) => (observed ? bindsObserved(finding) : !isCovered(finding, cleared)));
  if (obstacle) return { void: obstacle.message, halted: obstacle.effect === "halt" && !obstacle.scope };
  if (court && !isMet(court, cleared.court)) return { void: "The packs now demand a hearing that it has not had." };
  if (observed && !cleared.enforced) return { diff: candidate.diff };
  if (!cleared.enforced && cleared.verdict !== "PASS")
    return { void: "It passed only because its role was being observed." };
  if (freshFacts && !sameJson(freshFacts, proposal.facts))
    return { void: "The local facts have changed since it was judged." };

  const [signed, present] = [cleared.diff.world, candidate.diff.world];
  const differs = (change: WorldChange, other: WorldChange | undefined): boolean =>
    !other || !sameJson(signedPart(change), signedPart(other));
  const moved = signed.find((change, index) => differs(change, present[index])) ?? present[signed.length];
  if (moved) return { void: `${describePath(moved)} has changed since it was judged.` };
  return { diff: candidate.diff };
}

function isMet(demand: Demand, heardUnder: Demand | null): boolean {
  return heardUnder !== null && heardUnder.providers >= demand.providers && (demand.fallback || !heardUnder.fallback);
}

function isCovered(finding: Finding, cleared: Decision): boolean {
  if (finding.effect !== "hold") return finding.effect === "note";
  return (
    cleared.findings.some(({ rule, effect }) => rule === finding.rule && effect === "hold") &&
    (finding.approvals ?? 1) <= cleared.approvals &&
    (finding.condition === undefined || cleared.conditions.includes(finding.condition))
  );
}
