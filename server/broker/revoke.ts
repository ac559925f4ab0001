import type { HaltSubject } from "@/lib/core/halt";
import { Refusal } from "@/lib/errors";
import type { Transaction } from "@/lib/ledger/transaction";
import { cases, openCases, type CaseRecord } from "@/lib/state/records";
import type { Context } from "../context";
import { redact } from "../core/intake";
import { findCase } from "../core/lookup";
import { lapse } from "./lapse";

/** `status` is what the case becomes if it has no capability yet. */
export type Ending = { status: "rejected" | "expired" | "halted" | "denied"; reason: string; by?: string };

/** Makes sure that an open case never leads to an action. */
export function voidCase(tx: Transaction, record: CaseRecord, { status, reason, by }: Ending): void {
  const fields = { run: record.run, case: record.id, by, blobs: { reason } };
  tx.append(record.capability ? { ...fields, type: "capability.revoked" } : { ...fields, type: "case.closed", status });
}

export function voidOpenCases(tx: Transaction, within: (subject: HaltSubject) => boolean, ending: Ending): void {
  const ids = openCases.all(tx).flatMap((subject) => (within(subject) ? [subject.id] : []));
  for (const record of cases.requireAll(tx, ids)) voidCase(tx, record, ending);
}

export function revokeCapability(context: Context, by: string, id: string, given: string): Promise<CaseRecord> {
  const reason = redact(context, given);
  return context.store.write((tx) => {
    const record = lapse(tx, findCase(tx, id));
    if (record.status !== "allowed" || !openCases.get(tx, id)) {
      return new Refusal(
        "conflict",
        `The case has nothing to revoke: it is ${record.capability?.state ?? record.status}.`,
      );
    }
    voidCase(tx, record, { status: "rejected", reason, by });
    return cases.require(tx, id);
  });
}
