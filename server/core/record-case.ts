import { holdMsOf } from "@/lib/constitution/constitution";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { hashAction, type Action } from "@/lib/core/action";
import type { Decision } from "@/lib/core/decision";
import { isDestructive } from "@/lib/core/destructive";
import type { Evidence } from "@/lib/core/evidence";
import { scopeKey } from "@/lib/core/halt";
import type { CaseRequest } from "@/lib/ledger/event";
import type { Transaction } from "@/lib/ledger/transaction";
import { cases, type CaseRecord } from "@/lib/state/records/cases";
import { standingHalts } from "@/lib/state/records/halts";
import { issueHalt } from "./halts";

type NewCase = { id: string; role: string; request: CaseRequest; action: Action; justification?: string };

/** Appends a decided case, and the halts that its findings call for. */
export function recordCase(
  tx: Transaction,
  { id, role, request, action, justification }: NewCase,
  evidence: Evidence,
  decision: Decision,
): CaseRecord {
  const { run, constitution } = evidence;
  const { kind, risk, status, verdict, approvals, findings } = decision;
  const holdMs = holdMsOf(constitutionInForce(tx).roles.get(role));
  tx.append({
    type: "case.decided",
    run,
    case: id,
    role,
    kind,
    risk,
    status,
    verdict,
    approvals,
    constitution,
    tool: evidence.action.tool,
    enforced: decision.enforced,
    rules: [...new Set(findings.map(({ rule }) => rule))],
    action: hashAction(action, request.salt),
    expiresAt: status === "held" ? tx.after(holdMs) : undefined,
    destructive: isDestructive(decision) ? true : undefined,
    court: decision.court ? true : undefined,
    blobs: { evidence, decision, request, justification },
  });
  findings.forEach(({ scope, rule, message }, index) => {
    if (!scope || standingHalts.get(tx, scopeKey(scope))) return;
    const halt = `${id.replace("case", "halt")}${index.toString(36)}`;
    issueHalt(tx, { halt, scope, run, case: id, blobs: { reason: `${message} (${rule})` } });
  });
  return cases.require(tx, id);
}
