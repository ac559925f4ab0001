import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { findMachineDetails } from "@/lib/scan/machine";
import { escalate } from "./escalation";
import { intoFiles, MOST_FINDINGS, newlyFound } from "./outgoing";

export function checkMachineDetails(candidate: Candidate): Finding[] {
  return intoFiles(candidate)
    .flatMap((out) => newlyFound(out, findMachineDetails).map((found) => ({ ...found, path: out.where })))
    .slice(0, MOST_FINDINGS)
    .map(({ kind, value, path }) => {
      const message = `A detail of one machine (${kind}: ${value}) would be written to ${path}.`;
      return escalate(candidate, "S-8", "written", { message, evidence: { path } });
    });
}
