import { Refusal } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import type { StateReader } from "@/lib/base/state";
import { recordObservation, recordReceipt } from "@/lib/gate/steps";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import type { Decision } from "@/lib/schema/decision";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { runs, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { readDecided } from "../ithz/blobs";
import { findCase, findRun, requireAgent } from "../lookup";
import { redact } from "../redact";
import { writeReading } from "./reading";
import { judgedUnderWay } from "./under-way";

type Receipt = { ok: boolean; ran?: boolean; unknown?: true; result?: Json; changes?: ActualChanges };

export async function report(
  context: Context,
  agent: AgentRecord,
  id: string,
  receipt: Receipt,
): Promise<{ record: CaseRecord; decision: Decision }> {
  const { store, database } = context;
  // Neither a case's blobs nor its run's folder ever change, short of an erasure.
  const look = (state: StateReader): { seen: CaseRecord; cwd?: string | null } => {
    requireAgent(state, agent.id);
    const seen = findCase(state, id, agent);
    return { seen, cwd: runs.get(state, seen.run)?.cwd };
  };
  const { seen, cwd } = await store.recall(look);
  const { evidence, decision } = judgedUnderWay(seen) ?? (await readDecided(database, seen));
  const { ok } = receipt;
  const sent = { result: receipt.result ?? null, changes: receipt.changes };
  const call = { action: evidence.action, analysis: evidence.analysis };
  const outcome = { kind: "outcome", sent, call, cwd, source: seen.tool } as const;

  const record = await writeReading(context, seen.run, outcome, (tx, { value: { result, changes }, found, traces }) => {
    requireAgent(tx, agent.id);
    const record = cases.require(tx, id);
    const run = findRun(tx, record.run, agent);
    const state = record.capability?.state;
    if (state === "completed" || state === "failed") throw new Refusal("conflict", "The case already has its receipt.");
    if (state !== "redeemed" && state !== "unknown") {
      // A restore can have forgotten the redemption. The agent has read the result, and does not send it again.
      const read = { text: textOfResult(result), source: record.tool, traces };
      if (result !== null) recordObservation(tx, run, read, found);
      return undefined;
    }
    if (receipt.unknown) {
      if (state === "redeemed") tx.append({ type: "capability.unknown", run: record.run, case: id });
      return cases.require(tx, id);
    }
    const witnessed = agent.hosted ?? (run.via === "gateway" && !agent.untrusted);
    // A tool that failed may have done its work first.
    const applied = witnessed && receipt.ran === false ? decision.diff.world : undefined;
    recordReceipt(tx, id, evidence, {
      ok,
      result,
      found,
      traces,
      changes,
      applied,
      redact: (learned) => redact(context, learned),
    });
    return cases.require(tx, id);
  });
  if (!record) throw new Refusal("conflict", "A receipt can only follow a redemption, and this case has had none.");
  return { record, decision };
}
