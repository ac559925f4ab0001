import { PIN_RULE } from "@/lib/core/checks/pin";
import type { Decision } from "@/lib/core/decision";
import type { Evidence } from "@/lib/core/evidence";
import type { Transaction } from "@/lib/ledger/transaction";
import type { CaseRecord } from "@/lib/state/records/cases";
import { pinsOf } from "@/lib/state/records/upstreams";

/** At redemption, where the signatures have been verified. An observed role's call has none, and pins nothing. */
export function pinApproved(tx: Transaction, record: CaseRecord, { facts }: Evidence, decision: Decision): void {
  const { run, id, tool } = record;
  const signed = decision.status === "held";
  if (!signed || !facts.upstream?.definition || !decision.findings.some(({ rule }) => rule === PIN_RULE)) return;
  const { name: upstream, definition: hash } = facts.upstream;
  if (pinsOf(upstream).get(tx, tool) !== hash) tx.append({ type: "tool.pinned", run, case: id, upstream, tool, hash });
}
