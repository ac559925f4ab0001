import { standingHalts } from "@/lib/state/records";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";
import { describeScope, scopeKey, scopesOver } from "../halt";

/** C-2. */
export function checkHalts({ state, action, runRecord: run }: Candidate): Finding[] {
  return scopesOver({ role: run.role, tool: action.tool, run: run.id, agent: run.agent }).flatMap((scope) =>
    (standingHalts.get(state, scopeKey(scope)) ?? []).flatMap(({ id, reason, rule }): Finding[] => {
      const finding = { effect: "halt", evidence: { halt: id } } as const;
      const stands = { ...finding, rule: "C-2", message: `A halt stands over ${describeScope(scope)}: ${reason}` };
      // No case brought such a halt about, so the cases that it stops name its rule.
      return rule === undefined
        ? [stands]
        : [
            { ...finding, rule, message: reason },
            { ...stands, message: `A halt stands over ${describeScope(scope)}.` },
          ];
    }),
  );
}
