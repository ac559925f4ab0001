import { predict } from "@/lib/analysis/analyse";
import { ReadContent } from "@/lib/analysis/origin/read-content";
import { own, sameJson } from "@/lib/base/json";
import { RecordedState } from "@/lib/base/recorder";
import { Overlay, type StateReader } from "@/lib/base/state";
import { simulate } from "@/lib/judge/candidate";
import { withHeldEffects } from "@/lib/judge/judge";
import { checkInnerCalls } from "@/lib/judge/inner-calls";
import { checkInvariants, checkRules } from "@/lib/judge/pack-rules";
import {
  checkDirectives,
  checkHalts,
  checkManifest,
  checkPin,
  checkRejection,
  checkToolRisk,
  isPermitted,
} from "@/lib/judge/principles";
import { bindsObserved } from "@/lib/judge/weigh";
import { constitutionOf, withGuess, type Constitution } from "@/lib/policy/constitution";
import { signedPart } from "@/lib/policy/world/operations";
import type { Facts, FileFact } from "@/lib/schema/action";
import { describePath, type Diff, type WorldChange } from "@/lib/schema/change";
import type { Decision, Finding } from "@/lib/schema/decision";
import type { Effect } from "@/lib/schema/effect";
import { CORE_VERSION, type Evidence } from "@/lib/schema/evidence";
import type { Demand } from "@/lib/schema/hearing";
import type { TracedTarget } from "@/lib/schema/origin";
import { constitutions, permits } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";
import { sectionCounts } from "@/lib/schema/records/memory";
import { escalatesWithin, isRouted, routingOf, type Route } from "@/lib/schema/routing";
import { decide } from "./decide";

type Reconsidered = { diff: Diff } | { void: string; halted?: boolean };

/** The checks whose answer can change while a case waits. */
const CHECKS = [checkHalts, checkManifest, checkPin, checkDirectives, checkInvariants, checkRules, checkToolRisk];

/**
 * At redemption: simulates a cleared action again, on the world and under the constitution as they now stand.
 * It keeps the case's own `now`, since that time is part of the operations that were signed.
 */
export function reconsider(
  constitution: Constitution,
  state: StateReader,
  evidence: Evidence,
  cleared: Decision,
  freshFacts?: Facts,
): Reconsidered {
  // A correction was judged on the facts of another call, so it is decided again on its own.
  const ownFacts = evidence.correction && freshFacts;
  const proposal = ownFacts ? { ...evidence, facts: ownFacts } : evidence;
  const run = runs.require(state, proposal.run);
  const { action, facts, analysis: { guess } = {} } = proposal;
  const binding = constitution.bindingOf(run.role, action.tool, facts.mcp?.server);
  const { effects, files, terminals, calls, failure } = predict(
    binding && withGuess(binding, action.tool, guess),
    new ReadContent(state, run.id),
    run,
    proposal,
  );
  // Paths may lead elsewhere by now. What the scanners and the run's words showed is as it was signed.
  const found = {
    effects: cleared.effects ?? effects,
    files,
    targets: cleared.targets,
    terminals,
    calls,
    failure,
    guess,
  };
  const candidate = simulate(constitution, state, proposal, found);
  const observed = candidate.role?.mode === "observe";
  const isUnvouched = ({ origin, ...value }: TracedTarget): boolean =>
    origin.from === "directive" && !isPermitted(candidate, value);
  const asProposed = { ...candidate, state: new RecordedState(proposal.reads) };
  const lostPermit = (effect: Effect): boolean =>
    proposal.reads.some(({ scope }) => scope === permits.scope) &&
    isPermitted(asProposed, effect) &&
    !isPermitted(candidate, effect);
  // An amendment or the end of a permit can change any finding, so then the whole case is decided again.
  const {
    findings,
    court,
    effects: judged = [],
  } = ownFacts ||
  constitution.hash !== proposal.constitution ||
  cleared.targets.some(isUnvouched) ||
  cleared.effects?.some(lostPermit)
    ? decide(constitution, state, proposal).decision
    : {
        findings: [
          ...CHECKS.flatMap((check) => check(candidate)),
          ...checkInnerCalls(constitution, state, proposal, found),
          ...checkRejection(candidate, cleared.digest),
        ].map((finding) => ({ ...finding, ...routingOf(finding, candidate.role) })),
        court: null,
        effects: candidate.effects,
      };
  // What only a newer core adds was not asked of the signers, and an upgrade takes back no clearance.
  const standards = proposal.core === CORE_VERSION ? [cleared] : [cleared, asItStood(state, proposal)];
  const obstacle = findings.find((finding) =>
    observed ? bindsObserved(finding) : !standards.some((standard) => isCovered(finding, judged, standard)),
  );
  if (obstacle) return { void: obstacle.message, halted: obstacle.effect === "halt" && !obstacle.scope };
  if (court && !standards.some((standard) => isMet(court, standard.court)))
    return { void: "The packs now demand a hearing that it has not had." };
  if (observed && !cleared.enforced) return { diff: candidate.diff };
  if (!cleared.enforced && cleared.verdict !== "PASS")
    return { void: "It passed only because its role was being observed." };
  if (freshFacts && !(ownFacts ? agree : sameJson)(freshFacts, evidence.facts))
    return { void: "The local facts have changed since it was judged." };

  const [signed, present] = [cleared.diff.world, candidate.diff.world];
  const differs = (change: WorldChange, other: WorldChange | undefined): boolean =>
    !other || !sameJson(signedPart(change), signedPart(other));
  const moved = signed.find((change, index) => differs(change, present[index])) ?? present[signed.length];
  if (moved) return { void: `${describePath(moved)} has changed since it was judged.` };
  return { diff: candidate.diff };
}

/** Whether the facts of two calls tell one story, as far as both tell it. */
function agree(one: Facts, other: Facts): boolean {
  const isAlike = ([path, file]: [string, FileFact]): boolean => {
    const { exists, realPath, sha256 = file.sha256 } = own(other.files, path) ?? file;
    return exists === file.exists && realPath === file.realPath && sha256 === (file.sha256 ?? sha256);
  };
  return (
    ["cwd", "branch", "subagent", "upstream"].every((name) => sameJson(one[name] ?? null, other[name] ?? null)) &&
    (one.head ?? other.head) === (other.head ?? one.head) &&
    Object.entries(one.files ?? {}).every(isAlike)
  );
}

/** This core's decision on a case, under its own constitution and on the state as far as it recorded that. */
function asItStood(state: StateReader, evidence: Evidence): Decision {
  const constitution = constitutionOf(state, constitutions.require(state, evidence.constitution));
  const then = new Overlay(new ReadContent(state, evidence.run));
  // Or what the run has read since would be added to the terms that the case recorded.
  sectionCounts.remove(then, evidence.run);
  for (const read of evidence.reads) {
    if ("key" in read) then.set(read.scope, read.key, read.value);
    else for (const key of state.keys(read.scope)) if (!read.keys.includes(key)) then.set(read.scope, key, undefined);
  }
  return decide(constitution, then, evidence).decision;
}

function isMet(demand: Demand, heardUnder: Demand | null): boolean {
  return heardUnder !== null && heardUnder.providers >= demand.providers && (demand.fallback || !heardUnder.fallback);
}

const identityOf = ({ operation, kind, on }: Effect): string =>
  JSON.stringify([operation, kind, on.map(({ label, key }) => [label, key])]);

const heldIn = ({ about = [] }: Finding, effects: readonly Effect[]): string[] =>
  about.flatMap((index) => (effects[index] ? [identityOf(effects[index])] : []));

/** Whether all who could clear the first could also clear the second. */
function isRoutedAsNarrowly(was: Route, now: Route): boolean {
  const isWithin = (some?: string[], all?: string[]): boolean =>
    !all || (some?.every((one) => all.includes(one)) ?? false);
  return (
    isWithin(was.approvers, now.approvers) &&
    isWithin(was.waivedBy ?? was.approvers, now.waivedBy ?? now.approvers) &&
    escalatesWithin(was.escalate, now.escalate) &&
    (now.selfApproval !== false || was.selfApproval === false) &&
    (now.approvals ?? 1) <= (was.approvals ?? 1)
  );
}

/** Whether the same rule held the same effects when the case was cleared. `effects` are those of the finding. */
function isCovered(finding: Finding, effects: readonly Effect[], cleared: Decision): boolean {
  if (finding.effect !== "hold") return finding.effect === "note";
  const holds = cleared.findings.filter(({ rule, effect }) => rule === finding.rule && effect === "hold");
  const seen = new Set(holds.flatMap((hold) => heldIn(hold, cleared.effects ?? [])));
  return (
    holds.length > 0 &&
    (!cleared.effects || heldIn(withHeldEffects(finding, effects), effects).every((effect) => seen.has(effect))) &&
    (finding.approvals ?? 1) <= cleared.approvals &&
    holds.some((hold) => (!isRouted(finding) && !hold.escalate) || isRoutedAsNarrowly(hold, finding)) &&
    (finding.condition === undefined || cleared.conditions.includes(finding.condition))
  );
}
