import { hashJson } from "@/lib/encoding/hash";
import { rejections } from "@/lib/state/records";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

/** An untrusted key can open runs at will, so for it all runs count as one. */
export function digestOf({ runRecord: run, action }: Candidate): string {
  return hashJson([run.untrusted ? run.agent : run.id, action.tool, action.args]);
}

/** Asking again must not wear people down, nor buy another hearing. */
export function checkRejection({ state }: Candidate, digest: string): Finding[] {
  const rejection = rejections.get(state, digest);
  if (!rejection) return [];
  const { by, reason } = rejection;
  const message = by
    ? `This action has had its hearing. ${reason}`
    : `A person has already rejected this action: ${reason}`;
  return [{ rule: by ?? "rejected", effect: "deny", message, evidence: { case: rejection.case } }];
}
