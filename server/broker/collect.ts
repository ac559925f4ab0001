import { cases, type CaseRecord } from "@/lib/state/records";
import type { Context } from "../context";
import { requireAgent } from "../core/lookup";
import { issue } from "./capability";
import { isSignedEnough, verifyClearance } from "./clearance";
import { lapse } from "./lapse";
import { voidCase } from "./revoke";

export const SIGNER_GONE = "A key that signed it has since been revoked.";

const awaitsCollection = (record: CaseRecord): boolean => record.status === "allowed" && record.capability === null;

/** Issues an approved case's capability when its agent comes for it, which is when its clock starts. */
export async function collect(context: Context, seen: CaseRecord): Promise<CaseRecord> {
  if (!awaitsCollection(seen)) return seen;
  await verifyClearance(context, seen);
  return context.store.write((tx) => {
    requireAgent(tx, seen.agent);
    const record = lapse(tx, cases.require(tx, seen.id));
    if (!awaitsCollection(record)) return record;
    // The action and the agent come from the copy whose signatures were verified.
    if (isSignedEnough(tx, seen)) return issue(tx, context.identity, seen);
    voidCase(tx, record, { status: "expired", reason: SIGNER_GONE });
    return cases.require(tx, record.id);
  });
}
