import { hashJson } from "@/lib/encoding/hash";
import { rejections } from "@/lib/state/records";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

/** An untrusted key can open runs at will, so for it all runs count as one. */
export function digestOf({ runRecord: run, action }: Candidate): string {
  return hashJson([run.untrusted ? run.agent : run.id, action.tool, action.args]);
}

/** Asking again must not wear people down. */
export function checkRejection({ state }: Candidate, digest: string): Finding[] {
  const rejection = rejections.get(state, digest);
  if (!rejection) return [];
  const message = `A person has already rejected this action: ${rejection.reason}`;
  return [{ rule: "rejected", effect: "deny", message, evidence: { case: rejection.case } }];
}
