import type { Constitution } from "@/lib/constitution/constitution";
import { checkWorkspace } from "@/lib/sentinel/s2-workspace";
import { checkDestruction } from "@/lib/sentinel/s4-destruction";
import type { StateReader } from "@/lib/state/state";
import { simulate } from "./candidate";
import { checkHalts } from "./checks/halts";
import { checkInvariants } from "./checks/invariants";
import { checkManifest } from "./checks/manifest";
import { checkRejection, digestOf } from "./checks/rejection";
import { checkRisk } from "./checks/risk";
import { checkRules } from "./checks/rules";
import type { Decision } from "./decision";
import { CORE_VERSION, type Evidence, type Proposal } from "./evidence";
import { Recorder, SealedState } from "./seal";
import { sentenceFor } from "./sentence";
import { weigh } from "./weigh";

const CHECKS = [checkHalts, checkManifest, checkInvariants, checkRules, checkWorkspace, checkDestruction, checkRisk];

/**
 * Judges one action. Pure: the same inputs give the same answer on a server, in the CLI and in a browser.
 *
 * @example
 * const { decision, evidence } = decide(constitution, state, { run, now, action: { tool, args }, facts: {} });
 * replay(constitution, evidence); // equals decision
 */
export function decide(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
): { decision: Decision; evidence: Evidence } {
  const recorder = new Recorder(state);
  const candidate = simulate(constitution, recorder, proposal);
  const digest = digestOf(candidate);
  const findings = [...CHECKS.flatMap((check) => check(candidate)), ...checkRejection(candidate, digest)];
  const tool = candidate.binding?.tool;
  return {
    decision: {
      ...weigh(findings),
      says: sentenceFor(proposal.action, tool?.says),
      pack: tool?.pack ?? null,
      kind: tool?.kind ?? null,
      risk: tool?.risk ?? "low",
      diff: candidate.diff,
      digest,
    },
    evidence: { ...proposal, core: CORE_VERSION, constitution: constitution.hash, reads: recorder.reads },
  };
}

/** Decides a case again from its sealed evidence alone. */
export function replay(constitution: Constitution, { run, now, action, facts, reads }: Evidence): Decision {
  return decide(constitution, new SealedState(reads), { run, now, action, facts }).decision;
}
