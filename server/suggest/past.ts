import { holdingOf, type HeldCase } from "@/lib/authority/waiver-scope";
import { Overlay } from "@/lib/base/state";
import { decide } from "@/lib/gate/decide";
import type { Constitution } from "@/lib/policy/constitution";
import type { Action } from "@/lib/schema/action";
import type { Decision } from "@/lib/schema/decision";
import { proposalIn, type Evidence } from "@/lib/schema/evidence";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { permits, type PermitRecord } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";

/** What is in force. The permits are by role. */
export type Present = { constitution: Constitution; permits: ReadonlyMap<string, PermitRecord[]> };

/** A call, in the run and the world that a past case recorded. It need not be that case's own call. */
export type Call = { record: CaseRecord; evidence: Evidence; action: Action };

export type JudgedCall = Call & { decision: Decision; held: HeldCase };

/** Decides it afresh, so a case of an earlier version gets effects too. Nothing is recorded. */
export function judgeAgain({ constitution, permits: signed }: Present, call: Call): JudgedCall {
  const { record, evidence, action } = call;
  const { role, run } = record;
  const state = new Overlay();
  for (const read of evidence.reads) if ("key" in read) state.set(read.scope, read.key, read.value);
  permits.set(state, role, signed.get(role) ?? []);
  const { decision } = decide(constitution, state, { ...proposalIn(evidence), action, correction: undefined });
  const { risk, digest } = decision;
  const { cwd } = runs.require(state, run);
  // With no id, it is no waiver's own case.
  const held = {
    ...holdingOf(decision),
    id: "",
    role,
    tool: action.tool,
    server: record.server,
    run,
    risk,
    digest,
    cwd,
  };
  return { record, evidence, action, decision, held };
}
