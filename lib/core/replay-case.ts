import type { Constitution } from "@/lib/constitution/constitution";
import { sameJson } from "@/lib/encoding/json";
import { decide } from "./decide";
import type { Decision } from "./decision";
import { CORE_VERSION, proposalIn, type Evidence } from "./evidence";
import { SealedState } from "./seal";

export type CaseReplay = {
  /**
   * `other-core`: it differs, and another version of the core judged it, so that is no sign of tampering.
   * `beyond-evidence`: the constitution asks for records that the case did not seal, so there is no answer.
   */
  outcome: "identical" | "differs" | "other-core" | "beyond-evidence";
  /** Null if the core could not come to a decision. */
  decision: Decision | null;
  /** The fields of the decision that differ. */
  differences: (keyof Decision)[];
  /** The records that were asked for and not sealed. */
  lacking: string[];
  core: { then: number; now: number };
};

/**
 * Decides a case again from its sealed evidence alone, and compares the result with what was recorded.
 *
 * @example
 * replayCase(constitutionOfThatDay, evidence, decision).outcome; // "identical"
 */
export function replayCase(constitution: Constitution, evidence: Evidence, recorded: Decision): CaseReplay {
  const state = new SealedState(evidence.reads);
  let decision: Decision | null = null;
  try {
    decision = decide(constitution, state, proposalIn(evidence)).decision;
  } catch {
    // Evidence that lacks a record, or holds a malformed one, decides nothing.
  }
  const lacking = [...state.lacking];
  if (lacking.length > 0) decision = null;
  const fields = [...new Set([...Object.keys(recorded), ...Object.keys(decision ?? {})])] as (keyof Decision)[];
  const differences = decision ? fields.filter((field) => !sameJson(decision[field], recorded[field])) : [];
  const core = { then: evidence.core, now: CORE_VERSION };
  const found = { decision, differences, lacking, core };
  if (decision && differences.length === 0) return { ...found, outcome: "identical" };
  if (constitution.hash !== evidence.constitution)
    return { ...found, outcome: decision ? "differs" : "beyond-evidence" };
  return { ...found, outcome: core.then === core.now ? "differs" : "other-core" };
}
