import { hashJson } from "@/lib/encoding/hash";
import { rejectionsFor } from "@/lib/state/records/cases";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

type Asked = Pick<Candidate, "runRecord" | "action">;

/** An untrusted key can open runs at will, so for it all runs count as one. */
export function digestOf({ runRecord: run, action }: Asked): string {
  return hashJson([run.untrusted ? run.agent : run.id, action.tool, action.args]);
}

/** The digest without the agent's own reason. To the court, another excuse makes no other action. */
export function deedOf({ runRecord, action: { tool, args } }: Asked, justifiedBy?: string | null): string {
  const raw = Object.fromEntries(Object.entries(args).filter(([name]) => name !== justifiedBy));
  return digestOf({ runRecord, action: { tool, args: raw } });
}

/** Asking again must not wear people down, nor buy another hearing. */
export function checkRejection(candidate: Candidate, digest: string): Finding[] {
  const { state, binding } = candidate;
  const rejections = rejectionsFor(candidate.runRecord);
  const justifiedBy = binding?.tool?.justifiedBy;
  const vetoed = justifiedBy === undefined ? undefined : rejections.get(state, deedOf(candidate, justifiedBy));
  const rejection = vetoed?.by ? vetoed : rejections.get(state, digest);
  if (!rejection) return [];
  const { by, reason } = rejection;
  const message = by
    ? `This action has had its hearing. ${reason}`
    : `A person has already rejected this action: ${reason}`;
  return [{ rule: by ?? "rejected", effect: "deny", message, evidence: { case: rejection.case } }];
}
