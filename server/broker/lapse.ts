import type { Transaction } from "@/lib/fold/transaction";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { OUT_OF_TIME } from "@/lib/schema/case-state";

/** Records that a case's present step ran out of time, if it has. Every command calls this before it trusts a case. */
export function lapse(tx: Transaction, record: CaseRecord): CaseRecord {
  if (record.due === null || record.due > tx.now) return record;
  const on = { run: record.run, case: record.id };
  if (record.capability) {
    tx.append({ ...on, type: record.capability.state === "issued" ? "capability.expired" : "capability.unknown" });
  } else {
    tx.append({ ...on, type: "case.closed", status: "expired", blobs: { reason: whyExpired(record) } });
  }
  return cases.require(tx, record.id);
}

function whyExpired({ status, court }: CaseRecord): string {
  if (status !== "held") return OUT_OF_TIME.uncollected;
  return court && !court.hearing?.sound ? OUT_OF_TIME.unheard : OUT_OF_TIME.undecided;
}
