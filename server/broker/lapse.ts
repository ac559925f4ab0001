import type { Transaction } from "@/lib/ledger/transaction";
import { cases, type CaseRecord } from "@/lib/state/records";

/** Records that a case's present step ran out of time, if it has. Every command calls this before it trusts a case. */
export function lapse(tx: Transaction, record: CaseRecord): CaseRecord {
  if (record.due === null || record.due > tx.now) return record;
  const on = { run: record.run, case: record.id };
  if (record.capability) {
    tx.append({ ...on, type: record.capability.state === "issued" ? "capability.expired" : "capability.unknown" });
  } else {
    const reason =
      record.status === "held"
        ? "Nobody decided in time."
        : "It was approved, but the agent did not collect it in time.";
    tx.append({ ...on, type: "case.closed", status: "expired", blobs: { reason } });
  }
  return cases.require(tx, record.id);
}
