import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import type { TracedTarget } from "@/lib/origin/origin";
import { checkHazards } from "./hazards";
import { outgoing } from "./outgoing";
import { checkSecrets } from "./s1-secrets";
import { checkReleases } from "./s10-releases";
import { checkWorkspace } from "./s2-workspace";
import { checkReferences } from "./s3-references";
import { checkDestruction } from "./s4-destruction";
import { checkSteering } from "./s5-steering";
import { checkOrigins } from "./s6-origins";
import { checkScope } from "./s7-scope";
import { checkMachineDetails } from "./s8-machine";
import { checkPathways } from "./s9-pathways";

/** S-1 to S-10. Each rule only looks at the candidate, and can do nothing but report. */
export function checkSentinel(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  const texts = outgoing(candidate);
  return [
    ...checkSecrets(candidate, texts),
    ...checkWorkspace(candidate),
    ...checkReferences(candidate, texts),
    ...checkDestruction(candidate),
    ...checkSteering(candidate),
    ...checkOrigins(candidate, targets),
    ...checkScope(candidate, targets),
    ...checkMachineDetails(candidate, texts),
    ...checkPathways(candidate),
    ...checkReleases(candidate),
    ...checkHazards(candidate, targets),
  ];
}
