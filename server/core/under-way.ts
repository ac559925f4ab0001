import type { Judged } from "@/lib/gate/steps";
import type { CaseRecord } from "@/lib/schema/records/cases";

// A receipt mostly follows its call at once, and on the same node. This spares it reading back what was just decided.
// Any change to a case, such as an erasure, makes a new record, and nothing here outlasts a full collection.

const underWay = new WeakMap<CaseRecord, WeakRef<Judged>>();

export function noteUnderWay(record: CaseRecord, judged: Judged): void {
  underWay.set(record, new WeakRef(judged));
}

export const judgedUnderWay = (record: CaseRecord): Judged | undefined => underWay.get(record)?.deref();
