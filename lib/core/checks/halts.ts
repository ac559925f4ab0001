import { standingHalts } from "@/lib/state/records/halts";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";
import { describeScope, scopeKey, scopesOver } from "../halt";

/** C-2. */
export function checkHalts({ state, action, runRecord: run }: Candidate): Finding[] {
  const findings: Finding[] = [];
  for (const scope of scopesOver({ role: run.role, tool: action.tool, run: run.id, agent: run.agent })) {
    for (const { id, reason, rule } of standingHalts.get(state, scopeKey(scope)) ?? []) {
      const halted = { effect: "halt", evidence: { halt: id } } as const;
      const stands = `A halt stands over ${describeScope(scope)}`;
      // No case brought such a halt about, so the cases that it stops name its rule.
      if (rule !== undefined) findings.push({ rule, message: reason, ...halted });
      findings.push({ rule: "C-2", message: rule === undefined ? `${stands}: ${reason}` : `${stands}.`, ...halted });
    }
  }
  return findings;
}
