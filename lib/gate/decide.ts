import { analyse } from "@/lib/analysis/analyse";
import { ANALYSER } from "@/lib/analysis/analyser.generated";
import { ReadContent } from "@/lib/analysis/origin/read-content";
import { Recorder } from "@/lib/base/recorder";
import type { StateReader } from "@/lib/base/state";
import { judge } from "@/lib/judge/judge";
import { Constitution } from "@/lib/policy/constitution";
import type { Decision } from "@/lib/schema/decision";
import { CORE_VERSION, proposalIn, type Evidence, type Proposal } from "@/lib/schema/evidence";

/**
 * Analyses one action and judges it. Pure: the same inputs give the same answer on a server, in the CLI and in a
 * browser. The evidence holds what the analysis found and every record that either of them read.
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
  const recorder = new Recorder(new ReadContent(state, proposal.run));
  const analysis = analyse(constitution, recorder, proposal);
  const decision = judge(constitution, recorder, proposal, analysis);
  const { says, files, ...recorded } = analysis;
  return {
    decision,
    evidence: {
      core: CORE_VERSION,
      analyser: ANALYSER,
      constitution: constitution.hash,
      analysis: recorded,
      reads: recorder.reads,
      ...proposalIn(proposal),
    },
  };
}
