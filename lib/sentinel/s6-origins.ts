import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { clip } from "@/lib/encoding/visible";
import { idOfValue } from "@/lib/origin/facts";
import type { TracedTarget } from "@/lib/origin/origin";
import { leavesOf } from "@/lib/origin/result";
import { foundInContent, namedByOperator } from "@/lib/origin/search";
import { exposedRuns, factsOf } from "@/lib/origin/tables";
import { mayHold } from "@/lib/origin/targets";
import { valueOf } from "@/lib/origin/value";
import { escalate } from "./escalation";
import { MAX_FINDINGS } from "./outgoing";

/** One or two words are shared by chance. */
const FEWEST_DICTATED_WORDS = 3;
const MAX_DICTATED_CHARS = 1000;

export function checkOrigins(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  return [...unvouchedTargets(candidate, targets), ...dictatedText(candidate)];
}

/** An action can be steered without a new target: its very words were supplied. */
function dictatedText(candidate: Candidate): Finding[] {
  const names = candidate.binding?.tool?.composed ?? [];
  const texts =
    names.length > 0
      ? leavesOf(candidate.action.args).filter(({ path }) => names.some((name) => mayHold(path, name)))
      : [];
  return texts.slice(0, MAX_FINDINGS).flatMap(({ path, text }) => {
    const value = text.length <= MAX_DICTATED_CHARS ? valueOf(text) : undefined;
    if (!value || value.key.split(" ").length < FEWEST_DICTATED_WORDS) return [];
    const passage = foundInContent(candidate, value);
    if (!passage || namedByOperator(candidate, value) || factsOf(candidate.run).get(candidate.state, idOfValue(value)))
      return [];
    const arg = path.join(".");
    const message = `The ${arg} “${clip(text, 200)}” is copied from ${clip(passage.source, 100)}, which the agent read.`;
    return [escalate(candidate, "S-6", "dictated", { message, evidence: { arg, passage: { ...passage } } })];
  });
}

/** A target that is a fact or a lead passes here. Whether anyone asked for the action is S-7's question. */
function unvouchedTargets(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  const unvouched = targets.filter(({ origin }) => origin.from === "content" || origin.from === "nowhere");
  // Until a run has read something, only its operator can have steered it. An untrusted key need not say what it read.
  if (unvouched.length === 0 || !(candidate.runRecord.untrusted || exposedRuns.get(candidate.state, candidate.run)))
    return [];
  return unvouched.slice(0, MAX_FINDINGS).map(({ text, arg, inMessage, origin }) => {
    const what = `${inMessage ? "The link" : "The target"} ${clip(text, 200)}`;
    const evidence = { arg };
    if (origin.from !== "content") {
      const message = `${what} was not named by the operator, and was not found in what the run read.`;
      return escalate(candidate, "S-6", "nowhere", { message, evidence });
    }
    const message = `${what} comes from ${clip(origin.passage.source, 100)}, which the agent read, and not from the operator.`;
    return escalate(candidate, "S-6", "content", { message, evidence });
  });
}
