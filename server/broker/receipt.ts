import { constitutionInForce } from "@/lib/constitution/in-force";
import { giveBack, lessonOf } from "@/lib/core/aftermath";
import type { Json } from "@/lib/encoding/json";
import { Refusal } from "@/lib/errors";
import { textOfResult } from "@/lib/origin/result";
import { flagsIn } from "@/lib/sentinel/s5-steering";
import { cases, runs, type AgentRecord, type CaseRecord } from "@/lib/state/records";
import type { Context } from "../context";
import { redact } from "../core/intake";
import { findCase, findRun, requireAgent } from "../core/lookup";
import { answerSteering } from "../core/steering";
import { readCaseBlob } from "../ithz/entries";

export type Receipt = { ok: boolean; result?: Json };

export async function report(context: Context, agent: AgentRecord, id: string, receipt: Receipt): Promise<CaseRecord> {
  const { store, database } = context;
  const seen = await store.read((state) => findCase(state, id, agent));
  const evidence = (await readCaseBlob(database, seen, "evidence")).value;
  const decision = (await readCaseBlob(database, seen, "decision")).value;
  const { ok } = receipt;
  const result = redact(context, receipt.result ?? null);
  const found = flagsIn(textOfResult(result), seen.tool);

  return store.write((tx) => {
    requireAgent(tx, agent.id);
    const record = cases.require(tx, id);
    findRun(tx, record.run, agent);
    const state = record.capability?.state;
    if (state === "completed" || state === "failed") throw new Refusal("conflict", "The case already has its receipt.");
    if (state !== "redeemed" && state !== "unknown") {
      throw new Refusal("conflict", "A receipt can only follow a redemption, and this case has had none.");
    }
    const on = { run: record.run, case: id };
    if (ok) {
      const learned = agent.untrusted ? [] : redact(context, lessonOf(constitutionInForce(tx), tx, evidence, result));
      tx.append({
        ...on,
        type: "capability.completed",
        blobs: { result, learned: learned.length > 0 ? learned : undefined },
      });
    } else {
      // Anyone else could claim a failure in order to win back a spent limit.
      const witnessed = agent.hosted ?? (runs.require(tx, record.run).via === "gateway" && !agent.untrusted);
      const undo = witnessed ? giveBack(constitutionInForce(tx), tx, evidence, decision.diff.world) : [];
      tx.append({ ...on, type: "capability.failed", blobs: { result, undo: undo.length > 0 ? undo : undefined } });
    }
    answerSteering(tx, runs.require(tx, record.run), found);
    return cases.require(tx, id);
  });
}
