import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import type { TracedTarget } from "@/lib/origin/origin";
import { askedByOperator } from "@/lib/origin/search";
import { escalate } from "./escalation";
import { BACKUP_CONDITION } from "./s4-destruction";

/** Files what the shell model found under the rule that it belongs to. */
export function checkHazards(candidate: Candidate, targets: readonly TracedTarget[]): Finding[] {
  const isVouched = targets.every(({ origin }) => origin.from === "operator" || origin.from === "directive");
  return candidate.hazards.flatMap(({ kind, message, askedBy = [] }): Finding | Finding[] => {
    switch (kind) {
      case "leaks":
        return escalate(candidate, "S-1", "credential", { message });
      case "exposes":
        return escalate(candidate, "S-1", "unclear", { message });
      case "destroys":
      case "reverts":
      case "unreadable":
        return escalate(candidate, "S-4", kind, { message });
      case "bulk":
        return escalate(candidate, "S-4", kind, { message, condition: BACKUP_CONDITION });
      case "uploads":
        return isVouched ? [] : escalate(candidate, "S-7", "unasked", { message });
      case "outward":
        return askedByOperator(candidate, askedBy) ? [] : escalate(candidate, "S-7", "outward", { message });
      case "identifies":
        return escalate(candidate, "S-8", "unclear", { message });
      case "piped":
      case "unseen":
      case "persistent":
      case "privileged":
        return escalate(candidate, "S-9", kind, { message });
      case "unvetted":
        return escalate(candidate, "S-10", kind, { message });
      case "gate":
        return { rule: "C-3", effect: "deny", message };
    }
  });
}
