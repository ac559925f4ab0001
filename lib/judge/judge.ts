import { sameJson } from "@/lib/base/json";
import { Overlay, type StateReader } from "@/lib/base/state";
import { Constitution } from "@/lib/policy/constitution";
import type { Decision, Finding } from "@/lib/schema/decision";
import { WHOLE_CALL, type Effect } from "@/lib/schema/effect";
import type { Analysis, Proposal } from "@/lib/schema/evidence";
import type { TracedTarget } from "@/lib/schema/origin";
import { runs } from "@/lib/schema/records/runs";
import { routingOf } from "@/lib/schema/routing";
import { simulate, type Candidate } from "./candidate";
import { checkInnerCalls } from "./inner-calls";
import { checkInvariants, checkRules } from "./pack-rules";
import {
  checkCorrection,
  checkDirectives,
  checkEffectRisk,
  checkHalts,
  checkManifest,
  checkPin,
  checkRejection,
  checkToolRisk,
  digestOf,
  governing,
  riskOf,
} from "./principles";
import { checkSentinel } from "./sentinel";
import { bothDemands, demandFor, weigh } from "./weigh";

/**
 * Decides one action from its effects, the constitution and the state. It parses and scans nothing, so its answer to
 * a recorded analysis stays the same when a program's table or a scanner improves.
 *
 * @example
 * judge(constitution, state, proposal, analyse(constitution, state, proposal)).status; // "held"
 */
export function judge(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  analysis: Analysis,
): Decision {
  const candidate = simulate(constitution, state, proposal, analysis);
  candidate.targets = candidate.targets.map((target) => withPermit(candidate, target));
  const { binding, effects } = candidate;
  const digest = digestOf(candidate);
  const findings = [
    ...checkHalts(candidate),
    ...checkManifest(candidate),
    ...checkPin(candidate),
    ...checkDirectives(candidate),
    ...checkInvariants(candidate),
    ...checkRules(candidate),
    ...checkSentinel(candidate),
    ...checkToolRisk(candidate),
    ...checkEffectRisk(candidate),
    ...checkRejection(candidate, digest),
  ];
  const subagent = judgeSubagent(constitution, state, proposal, analysis);
  const place = (finding: Finding): Finding => withHeldEffects(finding, effects);
  const route = (finding: Finding): Finding =>
    finding.effect === "hold" ? { ...place(finding), ...routingOf(finding, candidate.role) } : place(finding);
  const routed = joined(findings.map(route), checkInnerCalls(constitution, state, proposal, analysis).map(route));
  // A correction asks for a signature, and not for that of another group than the action's holds do.
  const asked = routed.find(({ effect }) => effect === "hold") ?? proposal.correction?.routing;
  const own = [
    ...routed,
    ...checkCorrection(proposal).map((finding) =>
      asked ? { ...place(finding), ...routingOf(asked) } : route(finding),
    ),
  ];
  const weighed = weigh(joined(own, subagent.findings.map(route)), candidate.role?.mode);
  const risk = riskOf(candidate);
  const seenBy = seenByAll([
    seenByAll(weighed.findings.map((finding) => finding.seenBy)) ?? candidate.role?.seenBy,
    proposal.correction?.seenBy,
  ]);
  return {
    court: weighed.status === "held" ? bothDemands(demandFor(binding, risk, weighed), subagent.court) : null,
    says: analysis.says,
    pack: binding?.infers ? null : (binding?.tool?.pack ?? null),
    kind: binding?.tool?.kind ?? null,
    risk,
    effects,
    diff: candidate.diff,
    targets: candidate.targets,
    passkeys: subagent.passkeys || (binding?.packs.some(({ source }) => source.passkeys) ?? false),
    digest,
    ...(seenBy && { seenBy }),
    ...weighed,
  };
}

/** Where several say who may see a case, it is for the groups that all of them name. */
function seenByAll(lists: readonly (string[] | undefined)[]): string[] | undefined {
  const [first, ...others] = lists.filter((named) => named !== undefined);
  return first?.filter((group) => others.every((named) => named.includes(group)));
}

/** A permit vouches for a target that the operator did not name. */
function withPermit(candidate: Candidate, target: TracedTarget): TracedTarget {
  const directive = ["operator", "approver"].includes(target.origin.from) ? undefined : governing(candidate, target);
  return directive?.effect === "permit" ? { ...target, origin: { from: "directive", directive } } : target;
}

/** Every hold names its effects. One that names none itself holds the whole call, and all that it does but read. */
export function withHeldEffects(finding: Finding, effects: readonly Effect[]): Finding {
  if (finding.effect !== "hold") return finding.about ? { ...finding, about: undefined } : finding;
  if (finding.about?.length) return finding;
  const about = effects.flatMap(({ kind }, index) => (index === WHOLE_CALL || kind !== "read" ? [index] : []));
  return { ...finding, about };
}

function demandOf(finding: Finding): unknown[] {
  const { rule, effect, message, approvals, condition, scope, seenBy } = finding;
  return [rule, effect, message, approvals, condition, scope, seenBy, routingOf(finding)];
}

/** What both roles find is said once. Two packs may each have a rule of one name, so all that it demands is compared. */
function joined(own: Finding[], others: readonly Finding[]): Finding[] {
  const findings = [...own];
  for (const other of others) {
    const at = own.findIndex((finding) => sameJson(demandOf(finding), demandOf(other)));
    const twin = findings[at];
    if (!twin) findings.push(other);
    else if (twin.about) findings[at] = { ...twin, about: [...new Set([...twin.about, ...(other.about ?? [])])] };
  }
  return findings;
}

const NO_SUBAGENT = { findings: [], court: null, passkeys: false };

/**
 * What the role named by `facts.subagent` finds, and asks of the court and of signers. All of it only adds, so naming
 * a subagent cannot widen a key.
 */
function judgeSubagent(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  { subagent: otherwise, ...analysis }: Analysis,
): Pick<Decision, "findings" | "court" | "passkeys"> {
  if (proposal.facts.subagent === undefined) return NO_SUBAGENT;
  const { subagent: role, ...facts } = proposal.facts;
  if (typeof role !== "string" || !constitution.roles.has(role)) return NO_SUBAGENT;
  const recast = new Overlay(state);
  runs.update(recast, proposal.run, { role });
  const decision = judge(constitution, recast, { ...proposal, facts }, otherwise ?? analysis);
  if (!decision.enforced) return NO_SUBAGENT;
  // Its findings point into another list of effects than the case's.
  return otherwise
    ? { ...decision, findings: decision.findings.map((one) => ({ ...one, about: undefined })) }
    : decision;
}
