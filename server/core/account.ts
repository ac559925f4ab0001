import type { Transaction } from "@/lib/fold/transaction";
import type { Account } from "@/lib/schema/account";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import type { AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { findCase, findRun, requireAgent } from "../lookup";
import { redactorFor } from "../redact";

/** A case has one account, so that what a person has read of it cannot change under them. `account` is redacted. */
export function recordAccount(tx: Transaction, record: CaseRecord, account: Account): CaseRecord {
  if (record.explained !== undefined || !Object.values(account).some(Boolean)) return record;
  tx.append({ type: "case.explained", run: record.run, case: record.id, blobs: { account } });
  return cases.require(tx, record.id);
}

export async function explain(context: Context, agent: AgentRecord, id: string, sent: Account): Promise<void> {
  const { run } = await context.store.read((state) => findCase(state, id, agent));
  const account = (await redactorFor(context, run)).content(sent, "");
  await context.store.write((tx) => {
    requireAgent(tx, agent.id);
    findRun(tx, run, agent);
    const record = cases.require(tx, id);
    if (record.status === "held") recordAccount(tx, record, account);
  });
}
