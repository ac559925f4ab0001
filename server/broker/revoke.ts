import { forbid } from "@/lib/authority/holder";
import { routedOf } from "@/lib/authority/routing";
import { whyNotVoid } from "@/lib/authority/stopping";
import { Refusal } from "@/lib/base/errors";
import { cases, openCases, type CaseRecord } from "@/lib/schema/records/cases";
import { people } from "@/lib/schema/records/people";
import type { Context } from "../context";
import { findCase } from "../lookup";
import { redact } from "../redact";
import { lapse } from "./lapse";
import { voidCase } from "@/lib/gate/halts";
import { stateNameIn } from "@/lib/schema/case-state";

export function revokeCapability(context: Context, by: string, id: string, given: string): Promise<CaseRecord> {
  const reason = redact(context, given);
  return context.store.write((tx) => {
    forbid(whyNotVoid(tx, people.require(tx, by), routedOf(tx, findCase(tx, id))));
    const record = lapse(tx, findCase(tx, id));
    if (record.status !== "allowed" || !openCases.get(tx, id)) {
      return new Refusal(
        "conflict",
        `The case has nothing to revoke: it is ${record.capability?.state ?? stateNameIn(record)}.`,
      );
    }
    voidCase(tx, record, { status: "rejected", reason, by });
    return cases.require(tx, id);
  });
}
