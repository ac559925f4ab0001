import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { clearedFor, flags } from "@/lib/state/records/runs";
import type { StateReader } from "@/lib/state/state";
import { escalate } from "./escalation";
import { type Flag, describeFlag } from "./flag";

export function uncleared(state: StateReader, role: string, found: readonly Flag[]): Flag[] {
  return found.filter(({ hash }) => !clearedFor(role).get(state, hash));
}

/** Unquoted steering halts a run as it is read. This reports, on the run's next case, what did not. */
export function checkSteering(candidate: Candidate): Finding[] {
  const flag = flags.get(candidate.state, candidate.run);
  if (!flag) return [];
  const finding = { message: describeFlag(flag), evidence: { seq: flag.seq, hash: flag.hash } };
  return [escalate(candidate, "S-5", flag.quoted ? "quoted" : "steering", finding)];
}
