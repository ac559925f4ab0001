import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import type { Context } from "../context";
import { requireAgent } from "../lookup";
import { issue } from "./capability";
import { flawIn, lapsedClearance } from "./clearance";
import { lapse } from "./lapse";
import { voidCase } from "@/lib/gate/halts";

const awaitsCollection = (record: CaseRecord): boolean => record.status === "allowed" && record.capability === null;

/** Issues an approved case's capability when its agent comes for it, which is when its clock starts. */
export async function collect(context: Context, seen: CaseRecord): Promise<CaseRecord> {
  if (!awaitsCollection(seen)) return seen;
  const flaw = await flawIn(context, seen);
  return context.store.write((tx) => {
    requireAgent(tx, seen.agent);
    const record = lapse(tx, cases.require(tx, seen.id));
    if (!awaitsCollection(record)) return flaw ?? record;
    // The action and the agent come from the copy whose signatures were verified.
    const reason = lapsedClearance(tx, context.settings, seen);
    if (reason === undefined) return flaw ?? issue(tx, context.identity, seen);
    voidCase(tx, record, { status: "expired", reason });
    return cases.require(tx, record.id);
  });
}
