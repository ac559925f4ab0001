import { Table } from "@/lib/base/state";
import type { Risk, ToolKind } from "../action";
import type { ChangeCause, ChangeCounts } from "../actual-changes";
import type { CapabilityState, ConsequentialKind, Decision, Finding, Status, Verdict } from "../decision";
import type { Thing } from "../effect";
import type { HaltSubject } from "../halt";
import type { Seat } from "../hearing";
import type { Value } from "../origin";
import type { Route } from "../routing";
import type { CaseStatement, Signed, WaivedEffect } from "../statement";
import type { SignatureRecord } from "./people";
import type { RunRecord } from "./runs";

export type CaseRecord = Omit<HaltSubject, "contained"> & {
  id: string;
  seq: number;
  time: string;
  /** The MCP server whose tool it is, where a gateway said. */
  server?: string;
  kind: ToolKind | null;
  risk: Risk;
  status: Status;
  verdict: Verdict;
  enforced: boolean;
  destructive: boolean;
  /** As in its header. */
  does?: ConsequentialKind[];
  /** What its findings show of the same, where the first version of the core decided. */
  foundToDo?: ConsequentialKind[];
  /** What the status would have been, had it been enforced. */
  deserved: Decision["status"];
  /** While the decision is `held`. */
  holding: Holding | null;
  /** Null for a case that does not go to court. */
  court: CourtRecord | null;
  /** The waivers that cleared it. */
  waivers: string[];
  /** How people settled its hold. A waiver that was made from this very case is an approval. */
  answer?: { as: "approved" | "rejected"; time: string };
  says: string;
  because: string | null;
  /** What its command or its paths do, for search. */
  operations?: string[];
  rules: string[];
  demo: boolean;
  digest: string;
  /** The hash of the local facts that were judged. */
  facts: string;
  action: string;
  salt: string;
  constitution: string;
  /** Its own entry redeemed it. Nothing joins or rejects such a case, so `digest` and `facts` are empty. */
  redeemed?: true;
  /** Hashes of blobs. With `redeemed`, both are that of `call`. */
  evidence: string;
  decision: string;
  approvals: number;
  /** Who must sign it and who may see it, where a pack says. */
  routes?: Route[];
  seenBy?: string[];
  /** The `after` of its latest escalation. Each signature keeps what this was when it was made. */
  escalated?: number;
  /** For a correction: the time from which its escalations count. */
  heldSince?: string;
  reminded?: true;
  /** One is `void` if it no longer counted when the others cleared the case. */
  signatures: (SignatureRecord & { signed: Signed<CaseStatement>; escalated?: number; void?: true })[];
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
  /** What really changed in files, oldest first. Missing where nothing watched them. */
  changes?: ChangeReport[];
  /** The latest dismissal of its losses. */
  dismissed?: { seq: number; time: string; by: string };
  /** Its caller can run other arguments than it proposed. */
  correctable?: true;
  /** The case that a person corrected to make this one, and the case that a correction of this one made. */
  corrects?: string;
  correctedAs?: string;
  /** The entry that holds its account. */
  explained?: number;
  /** Some of its blobs were erased. */
  erased?: true;
};
export const cases = new Table<CaseRecord>("case");
/** By run: the groups that any of its cases was sent to. */
export const audiences = new Table<string[]>("audience");
/** Set once a pack has hidden a case with `seenBy`. */
export const hasHiddenCases = new Table<true>("has-hidden-cases");
/** By run: the groups that each of its hidden cases is shown to. No list is there twice. */
export const hiddenAudiences = new Table<string[][]>("hidden-audience");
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

/** One entry's word on a case's files. The list is that entry's blob `changes`. */
export type ChangeReport = ChangeCounts & {
  seq: number;
  time: string;
  cause: ChangeCause | "receipt";
  /** The person who reported it, unless the agent key did. */
  by?: string;
  /** The list's own hash, by which a repeat is known. */
  hash: string;
};

/** By run: when one of its calls last changed a file. */
export const changedRuns = new Table<string>("changed-run");

export type NoteRecord = { seq: number; time: string; by: string; text: string };
/** By the hash of the signer's id and the statement. */
export const notesOn = (id: string): Table<NoteRecord> => new Table(`note:${id}`);

/** A blob, by its entry and its hash. */
export type BlobRef = { seq: number; hash: string };

/** Where a case stands with the court. */
export type CourtRecord = {
  /** The same for cases that differ only in the agent's justification. */
  digestWithoutReason: string;
  /** Recorded when the first hearing opens. */
  background: BlobRef | null;
  /** How many hearings have been opened. Only the latest may be closed, so a case is heard once. */
  sittings: number;
  /** The latest hearing that counts. Second opinions are only in the ledger. */
  hearing: (BlobRef & { sound: boolean; objections: number; upheld: number }) | null;
  /** The entry that closed the first hearing that counted. */
  firstSpoke: number | null;
  /** The court has added a hold of its own. */
  insists: boolean;
  secondOpinions: number;
};

/** A hearing that is owed. While one sits, `due` is when another node may take it over. */
type Summons = {
  case: string;
  due: string;
  /** A second opinion, which changes nothing. */
  second: boolean;
  /** The hearing that was last opened for it. */
  sitting?: number;
};
/** The durable queue, by case. */
export const docket = new Table<Summons>("docket");

/** By `digestWithoutReason`: the case in which the court upheld a critical objection. No waiver clears that again. */
export const insistedOn = new Table<string>("insisted-on");

/** Tokens set aside for the hearing that sits, by case. They stay counted if it never closes. */
export const reservations = new Table<{ day: string; tokens: number }>("reservation");
/** Tokens spent or set aside, by UTC day. */
export const spending = new Table<number>("spending");

export const latestHearing = new Table<{ case: string; time: string; panel: Seat[] }>("latest-hearing");

export const dayOf = (time: string): string => time.slice(0, 10);

export type Hold = Pick<Finding, "rule" | "approvals" | "condition" | "about"> & Route;

/** `index` is its place among the decision's effects. */
export type HeldEffect = Omit<WaivedEffect, "on" | "rules"> & { index: number; on: Thing[] };

/** What a waiver has to cover of a held case. */
export type Holding = {
  /** A signature on it lasts for the run: see `isLasting`. */
  lasting?: true;
  holds: Hold[];
  /** Its targets, and the paths that it touches. */
  reaches: Value[];
  passkeys: boolean;
  /** Missing where the first version of the core decided. */
  effects?: HeldEffect[];
};
