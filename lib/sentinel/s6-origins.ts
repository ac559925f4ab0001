import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { clip } from "@/lib/encoding/visible";
import type { TracedTarget } from "@/lib/origin/origin";
import { exposedRuns } from "@/lib/origin/tables";
import { escalate } from "./escalation";
import { MOST_FINDINGS } from "./outgoing";

/** A target that is a fact passes here. Whether anyone asked for the action is S-7's question. */
export function checkOrigins(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  const unvouched = targets.filter(({ origin }) => origin.from === "content" || origin.from === "nowhere");
  // Until a run has read something, only its operator can have steered it. An untrusted key need not say what it read.
  if (unvouched.length === 0 || !(candidate.runRecord.untrusted || exposedRuns.get(candidate.state, candidate.run)))
    return [];
  return unvouched.slice(0, MOST_FINDINGS).map(({ text, arg, inMessage, origin }) => {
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
