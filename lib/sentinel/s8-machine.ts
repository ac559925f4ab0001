import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { findMachineDetails } from "@/lib/scan/machine";
import { escalate } from "./escalation";
import { MAX_FINDINGS, newlyFound, type Outgoing } from "./outgoing";

export function checkMachineDetails(candidate: Candidate, texts: readonly Outgoing[]): Finding[] {
  return texts
    .filter(({ to }) => to === "file")
    .flatMap((out) => newlyFound(out, findMachineDetails).map((found) => ({ path: out.where, ...found })))
    .slice(0, MAX_FINDINGS)
    .map(({ kind, value, path }) => {
      const message = `A detail of one machine (${kind}: ${value}) would be written to ${path}.`;
      return escalate(candidate, "S-8", "written", { message, evidence: { path } });
    });
}
