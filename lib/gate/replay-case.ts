import { analyse } from "@/lib/analysis/analyse";
import { ANALYSER } from "@/lib/analysis/analyser.generated";
import { sameJson } from "@/lib/base/json";
import { RecordedState } from "@/lib/base/recorder";
import { judge } from "@/lib/judge/judge";
import type { Constitution } from "@/lib/policy/constitution";
import type { Decision } from "@/lib/schema/decision";
import { CORE_VERSION, proposalIn, type Analysis, type Evidence } from "@/lib/schema/evidence";

export type CaseReplay = {
  /**
   * `other-core`: another version of the core judged it, so this one cannot confirm or refute it.
   * `beyond-evidence`: the constitution asks for records that the evidence does not hold, so there is no answer.
   */
  outcome: "identical" | "differs" | "other-core" | "beyond-evidence";
  /** Null if the core could not come to a decision. */
  decision: Decision | null;
  /** The fields of the decision that differ. */
  differences: (keyof Decision)[];
  /** The records that were asked for and are not in the evidence. */
  lacking: string[];
  core: { then: number; now: number };
  /** False where another analyser found the effects, and they were taken as recorded. */
  analysed: boolean;
};

/**
 * Decides a case again from its evidence alone, and compares statuses, rules and effects with what was recorded.
 * The action is analysed again only by the very analyser that did so then, or under another constitution.
 *
 * @example
 * replayCase(constitutionOfThatDay, evidence, decision).outcome; // "identical"
 */
export function replayCase(constitution: Constitution, evidence: Evidence, recorded: Decision): CaseReplay {
  const core = { then: evidence.core, now: CORE_VERSION };
  const isAmended = constitution.hash !== evidence.constitution;
  if (!isAmended && core.then !== core.now)
    return { outcome: "other-core", decision: null, differences: [], lacking: [], core, analysed: false };

  const state = new RecordedState(evidence.reads);
  const proposal = proposalIn(evidence);
  const analysed = isAmended || evidence.analyser === ANALYSER;
  const then =
    evidence.analysis && Object.assign({}, evidence.analysis, { says: recorded.says, files: recorded.diff.files });
  let decision: Decision | null = null;
  let analysis: Analysis | undefined = then;
  try {
    if (analysed) analysis = analyse(constitution, state, proposal);
    if (analysis) decision = judge(constitution, state, proposal, analysis);
  } catch {
    // Evidence that lacks a record, or holds a malformed one, decides nothing.
  }
  const lacking = [...state.lacking];
  if (lacking.length > 0) decision = null;

  const differences = decision ? differing(decision, recorded) : [];
  // The same analyser must find the same again, or the record would tell a later one another story.
  const isMisrecorded = !isAmended && !isSameButForFiles(analysis, then);
  if (decision && differences.length === 0 && isMisrecorded)
    differences.push(decision.says === recorded.says ? "effects" : "says");
  const otherwise = isAmended && !decision ? "beyond-evidence" : "differs";
  const outcome = decision && differences.length === 0 ? "identical" : otherwise;
  return { outcome, decision, differences, lacking, core, analysed };
}

const isSameButForFiles = (one?: Analysis, other?: Analysis): boolean =>
  sameJson(one, other) || sameJson({ ...one, files: null }, { ...other, files: null });

/**
 * Whether today's analyser, given the same evidence, would ask no more of the action than was asked. Where it would,
 * either the analyser has improved or the effects were recorded falsely, and only a person can tell which.
 */
export function isConfirmedToday(constitution: Constitution, evidence: Evidence, recorded: Decision): boolean {
  if (recorded.verdict === "HALT") return true;
  const state = new RecordedState(evidence.reads);
  try {
    const proposal = proposalIn(evidence);
    const { verdict, approvals, court } = judge(constitution, state, proposal, analyse(constitution, state, proposal));
    if ([...state.lacking].length > 0) return false;
    if (verdict === "PASS") return true;
    return verdict === recorded.verdict && approvals <= recorded.approvals && (!court || recorded.court !== null);
  } catch {
    return false;
  }
}

/** Sentences are left out, so that better wording is no other decision. */
function differing(replayed: Decision, recorded: Decision): (keyof Decision)[] {
  if (sameJson(replayed, recorded)) return [];
  const unworded = (decision: Decision): Record<string, unknown> => ({
    ...decision,
    says: undefined,
    findings: decision.findings.map((finding) => ({
      ...finding,
      message: undefined,
      about: recorded.effects && finding.about,
    })),
    effects: recorded.effects && decision.effects?.map((effect) => ({ ...effect, says: undefined })),
  });
  const [now, then] = [unworded(replayed), unworded(recorded)];
  const fields = [...new Set([...Object.keys(then), ...Object.keys(now)])] as (keyof Decision)[];
  return fields.filter((field) => !sameJson(now[field], then[field]));
}
