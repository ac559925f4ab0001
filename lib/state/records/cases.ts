import type { Risk, ToolKind } from "@/lib/core/action";
import type { CapabilityState, Decision, Status, Verdict } from "@/lib/core/decision";
import type { HaltSubject } from "@/lib/core/halt";
import type { Holding } from "@/lib/core/waiver";
import type { Signed } from "@/lib/people/signature";
import type { CaseStatement } from "@/lib/people/statement";
import { Table } from "../state";
import type { CourtRecord } from "./court";
import type { SignatureRecord } from "./people";
import type { RunRecord } from "./runs";

export type CaseRecord = HaltSubject & {
  id: string;
  seq: number;
  time: string;
  kind: ToolKind | null;
  risk: Risk;
  status: Status;
  verdict: Verdict;
  enforced: boolean;
  destructive: boolean;
  /** What the status would have been, had it been enforced. */
  deserved: Decision["status"];
  /** While the decision is `held`. */
  holding: Holding | null;
  /** Null for a case that does not go to court. */
  court: CourtRecord | null;
  /** The waivers that cleared it. */
  waivers: string[];
  says: string;
  because: string | null;
  rules: string[];
  demo: boolean;
  digest: string;
  /** The hash of the local facts that were judged. */
  facts: string;
  action: string;
  salt: string;
  constitution: string;
  /** Hashes of blobs. */
  evidence: string;
  decision: string;
  approvals: number;
  signatures: (SignatureRecord & { signed: Signed<CaseStatement> })[];
  capability: {
    state: CapabilityState;
    issuedAt: string;
    expiresAt: string;
    mac: string;
    redeemedAt?: string;
    /** When its receipt, its revocation or its lapse was recorded. */
    endedAt?: string;
  } | null;
  /** When the present step lapses, while there is one that can. */
  due: string | null;
  closed: { reason: string; time: string; by: string | null } | null;
  /** Some of its blobs were erased. */
  erased?: true;
};
export const cases = new Table<CaseRecord>("case");
/** Cases that could still lead to an action: held, approved, or with an unspent capability. */
export const openCases = new Table<HaltSubject & { id: string; wasHeld?: true }>("open-case");
/** By agent key: how many of its open cases began as holds. */
export const openHolds = new Table<number>("open-holds");
/** The open case for an action, by `run:digest`. */
export const joinable = new Table<string>("joinable");
/** Case ids by `requestId`. */
export const requestsOf = (run: string): Table<string> => new Table(`request:${run}`);
/**
 * Actions that a person rejected or the court vetoed, by digest. Every case looks here, and a store knows what a
 * small table lacks without asking its database, so each run has its own. An untrusted key's runs share one.
 */
export const rejectionsFor = (run: RunRecord): Table<{ case: string; reason: string; by?: "court" }> =>
  new Table(`rejection:${run.untrusted ? run.agent : run.id}`);
/** The keys of `rejectionsFor` and `insistedOn` that bind this run alone. */
export const rejectedIn = (run: string): Table<true> => new Table(`rejected:${run}`);

export type NoteRecord = { seq: number; time: string; by: string; text: string };
/** By the hash of the signer's id and the statement. */
export const notesOn = (id: string): Table<NoteRecord> => new Table(`note:${id}`);
