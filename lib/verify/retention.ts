import { z } from "zod";
import { isOldEnough, legalHoldOver } from "@/lib/authority/retention";
import { ONLY, type StateReader } from "@/lib/base/state";
import type { Entry } from "@/lib/log/entry";
import { holderSchema } from "@/lib/schema/erasure";
import { halts } from "@/lib/schema/records/governance";
import { legalHolds, retention } from "@/lib/schema/records/retention";
import { Fault, procedureFault as fault, shaped } from "./report";

const erasureSchema = z.object({
  days: z.int().optional(),
  erased: z.array(z.object({ seq: z.int() })),
  holders: z.array(holderSchema),
});

/**
 * Holds an erasure to the legal holds that stood and, if it cites the retention policy, to that policy. It goes by what
 * the erasure says of each entry, which `Erasures` compares with the entry itself.
 */
export function checkRetention(state: StateReader, entry: Entry, agentOf: (run: string) => string | undefined): void {
  if (entry.days === undefined && legalHolds.keys(state).length === 0) return;
  const { days, erased, holders } = shaped(erasureSchema, entry, "format", "The erasure");
  const policy = retention.get(state, ONLY);
  if (days !== undefined && (policy?.days !== days || policy.motion !== entry.motion))
    throw new Fault("signatures", "The erasure cites a retention policy that was not in force.");

  const described = new Map(holders.map((holder) => [holder.seq, holder]));
  for (const seq of new Set(erased.map((blob) => blob.seq))) {
    const holder = described.get(seq);
    const { time, run, agent, halt } = holder ?? {};
    if (time === undefined || (run !== undefined && agent === undefined))
      throw fault(`The erasure does not say when entry ${seq} was made, or by which agent key.`);
    if (run !== undefined && (agentOf(run) ?? agent) !== agent)
      throw fault(`The erasure names another agent key than the one that opened ${run}.`);
    const hold = legalHoldOver(state, { ...holder, first: time, last: time });
    if (hold) throw fault(`Text of entry ${seq} is erased although the legal hold ${hold.id} stood over it.`);
    if (days === undefined) continue;
    if (!isOldEnough(time, days, entry.time))
      throw fault(`Text of entry ${seq} is erased sooner than the retention policy allows.`);
    if (halt !== undefined && halts.get(state, halt)?.retracted === null)
      throw fault(`Text of entry ${seq} is erased although its halt stood.`);
  }
}
