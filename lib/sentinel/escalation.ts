import type { Candidate } from "@/lib/core/candidate";
import { haltScopeFor } from "@/lib/core/checks/rules";
import { strictest, type Effect, type Finding } from "@/lib/core/decision";

/** The one table that turns what the sentinel finds into an effect. A pack can raise an effect, and never lower one. */
export const ESCALATION = {
  "S-1": { name: "Secrets and personal data", effects: { credential: "halt", personal: "hold", unclear: "hold" } },
  "S-2": { name: "Writes outside the workspace", effects: { outside: "deny", named: "hold", unknown: "hold" } },
  "S-3": { name: "References never seen", effects: { unseen: "note" } },
  "S-4": {
    name: "Destruction and bulk change",
    effects: { destroys: "hold", bulk: "hold", unreadable: "hold", reverts: "note" },
  },
  "S-5": { name: "Content that steers", effects: { steering: "halt", quoted: "note" } },
  "S-6": { name: "Targets from read content", effects: { content: "hold", nowhere: "hold", dictated: "hold" } },
  "S-7": { name: "Actions out of scope", effects: { scope: "hold", unasked: "hold", outward: "hold" } },
  "S-8": { name: "Machine details", effects: { written: "halt", unclear: "hold" } },
  "S-9": {
    name: "Unsafe pathways",
    effects: { piped: "halt", persistent: "halt", unseen: "hold", privileged: "hold" },
  },
  "S-10": { name: "Unvetted releases", effects: { unvetted: "hold", advisory: "hold", young: "hold" } },
} as const satisfies Record<string, { name: string; effects: Record<string, Effect> }>;

export type SentinelRule = keyof typeof ESCALATION;

export function escalate<R extends SentinelRule>(
  candidate: Candidate,
  rule: R,
  found: keyof (typeof ESCALATION)[R]["effects"] & string,
  finding: Pick<Finding, "message" | "evidence" | "condition">,
): Finding {
  const effects: Record<string, Effect> = ESCALATION[rule].effects;
  const raised = candidate.binding?.packs.flatMap(({ source }) => source.raise[rule] ?? []) ?? [];
  const effect = strictest([effects[found] ?? "halt", ...raised]);
  const scope = effect === "halt" ? haltScopeFor(candidate) : undefined;
  return { rule, effect, scope, ...finding, evidence: { found, ...finding.evidence } };
}
