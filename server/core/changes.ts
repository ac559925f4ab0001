import { forbid, holderOf, requirePower, type KeyHolder } from "@/lib/authority/holder";
import { whyNotStop } from "@/lib/authority/stopping";
import { Refusal } from "@/lib/base/errors";
import { MAX_CHANGE_REPORTS } from "@/lib/base/limits";
import type { StateReader } from "@/lib/base/state";
import { countsOf, type ActualChanges, type ChangeCause } from "@/lib/schema/actual-changes";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { openLosses } from "@/lib/schema/records/changes";
import type { AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { findCase, requireAgent } from "../lookup";
import { redactOutcome } from "../reader/outcome";
import { redactorFor } from "../redact";

/** Records what happened to a case's files apart from its receipt. It permits nothing, so no halt stops it. */
export async function reportChanges(
  context: Context,
  { agent, session }: { agent?: AgentRecord; session?: KeyHolder },
  id: string,
  { cause, changes: sent }: { cause: ChangeCause; changes: ActualChanges },
): Promise<CaseRecord> {
  const { run } = await context.store.read((state) => findCase(state, id, agent));
  const { changes } = redactOutcome(await redactorFor(context, run), { result: null, changes: sent });
  return context.store.write((tx) => {
    if (agent) requireAgent(tx, agent.id);
    const record = findCase(tx, id, agent);
    const by = session && requireApprover(tx, session, record);
    if (record.capability?.redeemedAt === undefined)
      throw new Refusal("conflict", "Changes can only follow a redemption, and this case has had none.");
    const reports = record.changes ?? [];
    if (reports.some(({ hash }) => hash === changes.hash)) return record;
    // Counted by cause, so that a call that goes on writing cannot keep its undoing off the record.
    if (reports.filter((report) => report.cause === cause).length >= MAX_CHANGE_REPORTS)
      throw new Refusal("conflict", `A case takes ${MAX_CHANGE_REPORTS} reports of changes with the cause "${cause}".`);
    const on = { run: record.run, case: id, by };
    tx.append({ ...on, type: "files.changed", cause, changed: countsOf(changes), blobs: { changes } });
    return cases.require(tx, id);
  });
}

/** Takes a case's losses out of the inbox. With none left to take, it records nothing. */
export function dismissLoss({ store }: Context, session: KeyHolder, id: string): Promise<void> {
  return store.write((tx) => {
    const record = findCase(tx, id);
    const by = requireApprover(tx, session, record);
    if (openLosses(record).length > 0) tx.append({ type: "loss.dismissed", run: record.run, case: id, by });
  });
}

/** Checked inside the command, since a verifier holds the entry's `by` to the people of that moment. */
function requireApprover(state: StateReader, { key }: KeyHolder, { agent }: CaseRecord): string {
  const holder = holderOf(state, key.id);
  if (!holder) throw new Refusal("unauthenticated", "Your key has been revoked.");
  requirePower(holder.person, "approve");
  // A case that is sent to a group shows it the whole run, whose files are still another team's.
  forbid(whyNotStop(state, holder.person, agent));
  return holder.person.id;
}
