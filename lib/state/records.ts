import type { WaiverRow } from "@/lib/agentteams/waivers";
import type { Risk, ToolKind } from "@/lib/core/action";
import type { CapabilityState, Decision, Status, Verdict } from "@/lib/core/decision";
import type { HaltScope, HaltSubject } from "@/lib/core/halt";
import type { Holding } from "@/lib/core/waiver";
import type { JsonObject } from "@/lib/encoding/json";
import type { Channel } from "@/lib/ledger/event";
import type { PublicKey } from "@/lib/people/key";
import type { PersonKind } from "@/lib/people/kind";
import type { Signature, Signed } from "@/lib/people/signature";
import type { CaseStatement, EnrolStatement, MotionOf, MotionStatement } from "@/lib/people/statement";
import type { Flag } from "@/lib/sentinel/s5-steering";
import type { CourtRecord } from "./court";
import { Table } from "./state";

// The projections. `project` alone writes them, so all of them can be remade from the ledger.

/** The key of a table's only record. */
export const ONLY = "";

/** `retired` are the server's keys before `vkey`, oldest first, each with its signature over the next. */
export type LedgerRecord = {
  name: string;
  vkey: string;
  retired: { vkey: string; handover: string }[];
  quorum: number;
  firstOwner: string | null;
  firstOwnerMac?: string;
};
export const ledger = new Table<LedgerRecord>("ledger");

/** Pack hashes by pack name. */
export type ConstitutionRecord = { hash: string; packs: Record<string, string> };
export const inForce = new Table<ConstitutionRecord>("in-force");
export const constitutions = new Table<ConstitutionRecord>("constitution");
/** Each change of the constitution, by its entry's sequence number. `from` and `to` are constitutions' hashes. */
export type AmendmentRecord = {
  seq: number;
  time: string;
  pack: string;
  from: string | null;
  to: string;
  motion: string | null;
};
export const amendments = new Table<AmendmentRecord>("amendment");
/** In how many cases each rule has fired. */
export const firings = new Table<number>("fired");
/** How often a role has run each tool. */
export const usageOf = (role: string): Table<number> => new Table(`used:${role}`);
/** The rank of the source that the world last learned a path from, and the best one under that path. */
export const learnedRanks = (pack: string): Table<{ here?: number; below?: number }> => new Table(`learned:${pack}`);
export const packSources = new Table<string>("pack");

export type PersonRecord = {
  id: string;
  name: string;
  kind: PersonKind;
  time: string;
  keys: string[];
  removed: boolean;
};
export const people = new Table<PersonRecord>("person");

export type KeyRecord = {
  id: string;
  person: string;
  enrolment: Signed<EnrolStatement>;
  /** The motion that invited it. The first owner's first key has none. */
  motion: string | null;
  time: string;
  revoked: boolean;
};
export const keys = new Table<KeyRecord>("key");

/** Unused invitations, by their public half. */
export type InvitationRecord = { id: string; motion: string; as: PersonKind; person: string | null; expiresAt: string };
export const invitations = new Table<InvitationRecord>("invitation");

export type SignatureRecord = { by: string; name: string; time: string; keyKind: PublicKey["kind"] };

export type MotionRecord = {
  id: string;
  statement: MotionStatement;
  signatures: (SignatureRecord & { signature: Signature })[];
  time: string;
  carried: boolean;
};
export const motions = new Table<MotionRecord>("motion");
export const pendingMotions = new Table<true>("pending-motion");

export type AgentRecord = {
  id: string;
  hash: string;
  role: string;
  label: string;
  untrusted: boolean;
  /** When set, the workspace of every run of this key. */
  workspace: string | null;
  /** The run whose opening fixed the workspace, where the key was given none. */
  fixedBy?: string;
  demo: boolean;
  time: string;
  revoked: boolean;
  /** Never stored. The caller is the hosted gateway, acting for this key. */
  hosted?: true;
};
/** The one role whose keys the server lends without a signature. */
export const DEMO_ROLE = "filesystem";
export const agents = new Table<AgentRecord>("agent");

export type RunRecord = {
  id: string;
  role: string;
  agent: string;
  via: Channel;
  untrusted: boolean;
  cwd: string | null;
  roots: string[];
  time: string;
  /** Some of its blobs were erased, which ended it. */
  erased?: true;
};
export const runs = new Table<RunRecord>("run");
/** The hash of each run's latest entry. */
export const runHeads = new Table<string>("run-head");
/** Run ids by `agent:name`. */
export const namedRuns = new Table<string>("named-run");
/** The paths that a run made, each with the hash of the text that it left there, where that is known. */
export const madeBy = (run: string): Table<{ sha256: string | null }> => new Table(`made:${run}`);

/** Paths that hold a download which the run has not read. */
export const downloadsOf = (run: string): Table<true> => new Table(`downloads:${run}`);
/**
 * What a run with a shell knows of a path. `met`: a call named it. `listed`: a call read it.
 * `assumed`: a call ran it or wrote under it, and may have failed. `gone`: the run deleted its own.
 */
export type Marks = {
  met?: true;
  listed?: true;
  assumed?: true;
  gone?: boolean;
  folder?: true;
  secret?: true;
  link?: string;
  /** The agent was shown the names in this folder. */
  shown?: true;
  /** It holds what the run moved here and did not make. */
  moved?: true;
};
export const marksOf = (run: string): Table<Marks> => new Table(`marks:${run}`);
/** By case: the folders that it lists, until its result comes. */
export const listings = new Table<string[]>("listing");
/** The text that a run with a shell put into each file, in case it runs the file. */
export const textsBy = (run: string): Table<string> => new Table(`texts:${run}`);
/** By manifest: the dependencies that the run added and has not installed. */
export const declaredBy = (run: string): Table<string[]> => new Table(`declared:${run}`);
/** By run: the latest files that it wrote and that a test runner or a build would pick up. */
export const pickedUp = new Table<string[]>("picked-up");
/** By run: the folder that its shell went to, where no local facts say. */
export const shellFolders = new Table<string>("shell-folder");
/** By run: steering that did not halt it, and that its next case reports. */
export const flags = new Table<Flag & { seq: number }>("flag");
/** Passages, by hash, that no longer halt a role's runs. */
export const clearedFor = (role: string): Table<true> => new Table(`cleared:${role}`);

/** The entry in which each request to the hosted gateway was cancelled, by `run:request`. */
export const cancellations = new Table<number>("cancelled");
/** Every definition of a tool that an upstream has offered, by hash. */
export const definitions = new Table<JsonObject>("definition");
/** The upstreams that have given their first list. */
export const listedUpstreams = new Table<true>("listed");
/** The hash of each tool's accepted definition. */
export const pinsOf = (upstream: string): Table<string> => new Table(`pins:${upstream}`);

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
/** Actions that a person rejected or the court vetoed, by digest. */
export const rejections = new Table<{ case: string; reason: string; by?: "court" }>("rejection");
/** The keys of `rejections` and `insistedOn` that bind this run alone. */
export const rejectedIn = (run: string): Table<true> => new Table(`rejected:${run}`);

export type NoteRecord = { seq: number; time: string; by: string; text: string };
/** By the hash of the signer's id and the statement. */
export const notesOn = (id: string): Table<NoteRecord> => new Table(`note:${id}`);

/** The entry that erased a blob. */
export type ErasureRecord = { seq: number; time: string; motion: string };
/** By the blob's `seq:name`. */
export const erasures = new Table<ErasureRecord>("erasure");

export type HaltRecord = {
  id: string;
  scope: HaltScope;
  reason: string;
  time: string;
  by: string | null;
  case: string | null;
  /** For a halt that read content brought about: where it was read, and the passages. */
  steering: { run: string; seq: number; flags: Flag[] } | null;
  retracted: { reason: string; time: string; by: string[] } | null;
};
export const halts = new Table<HaltRecord>("halt");
/** By scope key. */
export const standingHalts = new Table<{ id: string; reason: string; rule?: string }[]>("standing");

/** A signed waiver's terms are in its motion. One of the weaker kind carries its HMAC row. */
export type WaiverRecord = {
  id: string;
  uses: number;
  used: number;
  expiresAt: string;
  time: string;
  revoked: { time: string; by: string } | null;
} & ({ kind: "signed"; motion: string } | { kind: "hmac"; row: WaiverRow; by: string });
export const waivers = new Table<WaiverRecord>("waiver");
/** Waivers that may have uses left, oldest first, by role. HMAC waivers name no role, and are under `ONLY`. */
export const liveWaivers = new Table<{ id: string; expiresAt: string }[]>("live-waiver");

export type PermitRecord = Pick<MotionOf<"permit">, "role" | "tool" | "target" | "run" | "expiresAt" | "reason"> & {
  id: string;
  motion: string;
};
/** By role. */
export const permits = new Table<PermitRecord[]>("permit");
