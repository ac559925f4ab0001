import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { givenFor } from "@/lib/origin/search";
import { valueOf } from "@/lib/origin/value";
import { findPersonalData } from "@/lib/scan/personal";
import { findMarkers } from "@/lib/scan/secrets/markers";
import { escalate } from "./escalation";
import { MAX_FINDINGS, newlyFound, type Outgoing } from "./outgoing";

/** Credentials were replaced by markers at intake, so a marker is what this looks for. */
export function checkSecrets(candidate: Candidate, texts: readonly Outgoing[]): Finding[] {
  const findings: Finding[] = [];
  for (const out of texts) {
    const fate = out.to === "file" ? `be written to ${out.where}` : `be sent in the argument ${out.where}`;
    for (const { kind, value } of newlyFound(out, findMarkers)) {
      if (findings.length >= MAX_FINDINGS) return findings;
      if (wasGivenForThisTool(candidate, value)) continue;
      // A program may be the credential's rightful user.
      const found = out.to === "program" ? "unclear" : "credential";
      const message = `A credential (${kind}) would ${fate}.`;
      findings.push(escalate(candidate, "S-1", found, { message, evidence: { marker: value } }));
    }
    // Looking a number up sends it nowhere new.
    const isLookUp = out.to === "program" && candidate.binding?.tool?.kind === "read";
    for (const { kind, value } of isLookUp ? [] : newlyFound(out, findPersonalData)) {
      const { key } = valueOf(value);
      const isTarget = candidate.targets.some((target) => target.key === key);
      // Half the room is kept for credentials, whose effect is the stricter.
      if (findings.length >= MAX_FINDINGS / 2 || isTarget || wasGivenForThisTool(candidate, value)) continue;
      const message = `Personal data (${kind}, ending in ${value.slice(-4).toWellFormed()}) would ${fate}.`;
      findings.push(escalate(candidate, "S-1", "personal", { message }));
    }
  }
  return findings;
}

function wasGivenForThisTool(candidate: Candidate, value: string): boolean {
  const tool = candidate.binding?.tool;
  return tool !== undefined && givenFor(candidate, valueOf(value), [...tool.askedBy, tool.name]);
}
