import { Refusal } from "@/lib/base/errors";
import type { StateReader } from "@/lib/base/state";
import type { Transaction } from "@/lib/fold/transaction";
import { voidCase } from "@/lib/gate/halts";
import { reconsider } from "@/lib/gate/reconsider";
import type { Judged } from "@/lib/gate/steps";
import { constitutionInForce } from "@/lib/policy/constitution";
import { cases, joinable, openCases, rejectionsFor, type CaseRecord } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { lapse } from "./lapse";

// How an agent's proposal meets a case that a person made by correcting another.

/** The open corrected case for this very action, or the one that the caller says it follows. */
export function correctedCase(
  state: StateReader,
  { evidence: { run }, decision }: Judged,
  follows?: string,
): CaseRecord | undefined {
  const id = follows ?? joinable.get(state, `${run}:${decision.digest}`);
  const record = id === undefined ? undefined : cases.get(state, id);
  if (record?.run === run && record.corrects !== undefined) return record;
  if (follows === undefined) return undefined;
  throw new Refusal("bad_request", "This run has no corrected case by the id in follows.");
}

/** The case of an action that was corrected, while its correction can still run. Asking again is told that again. */
export function correctedAway(state: StateReader, { evidence: { run }, decision }: Judged): CaseRecord | undefined {
  if (decision.status !== "denied") return undefined;
  const id = rejectionsFor(runs.require(state, run)).get(state, decision.digest)?.case;
  const first = id === undefined ? undefined : cases.require(state, id);
  if (first?.correctedAs === undefined || first.run !== run) return undefined;
  let last = first;
  while (last.correctedAs !== undefined) last = cases.require(state, last.correctedAs);
  return openCases.get(state, last.id) ? first : undefined;
}

/**
 * Holds a corrected case to the caller's own facts, which its signers did not have. Returns nothing where the action
 * needs a new case. It never does where that case would halt the run for what a person wrote.
 */
export function takeUp(
  tx: Transaction,
  seen: CaseRecord,
  signed: Judged,
  fresh: Judged,
  isFollowed: boolean,
): CaseRecord | undefined {
  const record = lapse(tx, seen);
  if (!openCases.get(tx, record.id)) return isFollowed ? record : undefined;
  const { facts, forbids } = fresh.evidence;
  const outcome = reconsider(constitutionInForce(tx), tx, { ...signed.evidence, forbids }, signed.decision, facts);
  if ("diff" in outcome) return record;
  const isHalting = fresh.decision.status === "halted";
  const reason = `On the agent's machine it comes to more than was shown. ${outcome.void}`;
  voidCase(tx, record, { status: isHalting ? "denied" : "expired", reason });
  return isHalting ? cases.require(tx, record.id) : undefined;
}

export function notAsCorrected(state: StateReader, { corrects = "" }: CaseRecord): Refusal {
  const words = cases.require(state, corrects).closed?.reason ?? "";
  return new Refusal(
    "wrong_action",
    `These are not the corrected arguments, or a marker stands where its credential belongs. ${words}`,
  );
}
