import { standingHalts } from "@/lib/state/records";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";
import { describeScope, scopeKey, scopesOver } from "../halt";

/** C-2. */
export function checkHalts({ state, action, runRecord: run }: Candidate): Finding[] {
  return scopesOver({ role: run.role, tool: action.tool, run: run.id, agent: run.agent }).flatMap((scope) =>
    (standingHalts.get(state, scopeKey(scope)) ?? []).map(({ id, reason }): Finding => ({
      rule: "C-2",
      effect: "halt",
      message: `A halt stands over ${describeScope(scope)}: ${reason}`,
      evidence: { halt: id },
    })),
  );
}
