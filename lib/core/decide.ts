import type { Constitution } from "@/lib/constitution/constitution";
import { originOf } from "@/lib/origin/trace";
import { checkSentinel } from "@/lib/sentinel/sentinel";
import type { StateReader } from "@/lib/state/state";
import { simulate } from "./candidate";
import { checkDirectives, governing } from "./checks/directives";
import { checkHalts } from "./checks/halts";
import { checkInvariants } from "./checks/invariants";
import { checkManifest } from "./checks/manifest";
import { checkPin } from "./checks/pin";
import { checkRejection, digestOf } from "./checks/rejection";
import { checkRisk } from "./checks/risk";
import { checkRules } from "./checks/rules";
import { bothDemands, demandFor } from "./conclude";
import type { Decision } from "./decision";
import { CORE_VERSION, proposalIn, type Evidence, type Proposal } from "./evidence";
import { Recorder } from "./seal";
import { sentenceFor } from "./sentence";
import { judgeSubagent } from "./subagent";
import { weigh } from "./weigh";

/**
 * Judges one action. Pure: the same inputs give the same answer on a server, in the CLI and in a browser.
 *
 * @example
 * const { decision, evidence } = decide(constitution, state, { run, now, action: { tool, args }, facts: {} });
 * replayCase(constitution, evidence, decision).outcome; // "identical"
 */
export function decide(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
): { decision: Decision; evidence: Evidence } {
  const recorder = new Recorder(state);
  const candidate = simulate(constitution, recorder, proposal);
  const tool = candidate.binding?.tool;
  const digest = digestOf(candidate);
  const targets = candidate.targets.map((target) => ({
    origin: originOf(candidate, target, governing(candidate, target), tool?.kind === "read"),
    ...target,
  }));
  const findings = [
    ...checkHalts(candidate),
    ...checkManifest(candidate),
    ...checkPin(candidate),
    ...checkDirectives(candidate),
    ...checkInvariants(candidate),
    ...checkRules(candidate),
    ...checkSentinel(candidate, targets),
    ...checkRisk(candidate),
    ...checkRejection(candidate, digest),
  ];
  const subagent = judgeSubagent(decide, constitution, recorder, proposal, findings);
  findings.push(...subagent.findings);

  const weighed = weigh(findings, candidate.role?.mode);
  return {
    decision: {
      court: weighed.status === "held" ? bothDemands(demandFor(candidate.binding, weighed), subagent.court) : null,
      says: sentenceFor(proposal.action, tool?.says),
      pack: tool?.pack ?? null,
      kind: tool?.kind ?? null,
      risk: tool?.risk ?? "low",
      diff: candidate.diff,
      targets,
      passkeys: subagent.passkeys || (candidate.binding?.packs.some(({ source }) => source.passkeys) ?? false),
      digest,
      ...weighed,
    },
    evidence: { core: CORE_VERSION, constitution: constitution.hash, reads: recorder.reads, ...proposalIn(proposal) },
  };
}
