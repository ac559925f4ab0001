import { Refusal } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import { recordReceipt } from "@/lib/gate/steps";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { metSecrets } from "@/lib/schema/records/memory";
import { runs, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { readDecided } from "../ithz/blobs";
import { findCase, findRun, requireAgent } from "../lookup";
import { redact, redactorOf, redactOutcome } from "../redact";
import { writeReading } from "./reading";

export type Receipt = { ok: boolean; ran?: boolean; unknown?: true; result?: Json; changes?: ActualChanges };

export async function report(context: Context, agent: AgentRecord, id: string, receipt: Receipt): Promise<CaseRecord> {
  const { store, database } = context;
  const { seen, cwd, known } = await store.read((state) => {
    const seen = findCase(state, id, agent);
    return { seen, cwd: runs.get(state, seen.run)?.cwd, known: metSecrets.get(state, seen.run) };
  });
  const { evidence, decision } = await readDecided(database, seen);
  const { ok } = receipt;
  const redactor = redactorOf(context, known);
  const sent = { result: receipt.result ?? null, changes: receipt.changes };
  const { result, changes } = redactOutcome(redactor, sent, evidence, cwd);
  const text = textOfResult(result);

  return writeReading(context, { run: seen.run, channel: "content", text, source: seen.tool }, (tx, found) => {
    requireAgent(tx, agent.id);
    const record = cases.require(tx, id);
    findRun(tx, record.run, agent);
    const state = record.capability?.state;
    if (state === "completed" || state === "failed") throw new Refusal("conflict", "The case already has its receipt.");
    if (state !== "redeemed" && state !== "unknown") {
      throw new Refusal("conflict", "A receipt can only follow a redemption, and this case has had none.");
    }
    if (receipt.unknown) {
      if (state === "redeemed") tx.append({ type: "capability.unknown", run: record.run, case: id });
      return cases.require(tx, id);
    }
    const witnessed = agent.hosted ?? (runs.require(tx, record.run).via === "gateway" && !agent.untrusted);
    // A tool that failed may have done its work first.
    const applied = witnessed && receipt.ran === false ? decision.diff.world : undefined;
    recordReceipt(tx, id, evidence, {
      ok,
      result,
      found,
      traces: redactor.met,
      changes,
      applied,
      redact: (learned) => redact(context, learned),
    });
    return cases.require(tx, id);
  });
}
