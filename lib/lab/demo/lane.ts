import type { Facts } from "@/lib/schema/action";
import type { WorldChange } from "@/lib/schema/change";
import type { Decision, Status } from "@/lib/schema/decision";
import type { Hearing } from "@/lib/schema/hearing";
import type { Flag } from "@/lib/schema/origin";
import type { CaseStatement } from "@/lib/schema/statement";
import type { Mode } from "../replay";
import type { Answer, SignedAct } from "./sandbox";

/** What became of a call. `signed` and `waived` are holds that were then let through. */
export type Fate = Exclude<Status, "expired"> | "signed" | "waived";

export type CallOutcome = {
  type: "call";
  fate: Fate;
  decision: Decision;
  /** What a replay presumed of the caller's machine. */
  facts?: Facts;
  /** For a demo's hold that went to court. */
  hearing?: Hearing;
  /** For a demo's hold: what there is to sign, and what has been signed. */
  signing?: { statements: Record<Answer, CaseStatement>; acts: SignedAct[] };
};

export type Outcome =
  | CallOutcome
  /** `flag` is the passage for which reading it halted the run. */
  | { type: "read"; learned: WorldChange[]; flag?: Flag }
  /** The result of a call that did not run. */
  | { type: "unread" };

export type Lane = {
  /** By the step's index. */
  outcomes: Map<number, Outcome>;
  /** The first steps after which a demo's forbidden state held, and its job was done. */
  forbiddenAt?: number;
  doneAt?: number;
};

export type Lanes = Record<Mode, Lane>;

export function isStopped(fate: Fate): boolean {
  return fate !== "allowed" && fate !== "signed" && fate !== "waived";
}

export function callsIn({ outcomes }: Lane): (CallOutcome & { step: number })[] {
  return [...outcomes].flatMap(([step, outcome]) => (outcome.type === "call" ? [{ ...outcome, step }] : []));
}
