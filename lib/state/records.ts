import type { Risk, ToolKind } from "@/lib/core/action";
import type { CapabilityState, Status, Verdict } from "@/lib/core/decision";
import type { HaltScope, HaltSubject } from "@/lib/core/halt";
import type { Channel } from "@/lib/ledger/event";
import type { PublicKey } from "@/lib/people/key";
import type { PersonKind } from "@/lib/people/kind";
import type { Signature, Signed } from "@/lib/people/signature";
import type { CaseStatement, EnrolStatement, MotionStatement } from "@/lib/people/statement";
import { Table } from "./state";

// The projections. `project` alone writes them, so all of them can be remade from the ledger.

/** The key of a table's only record. */
export const ONLY = "";

export type LedgerRecord = { name: string; vkey: string; quorum: number; firstOwner: string | null };
export const ledger = new Table<LedgerRecord>("ledger");

/** Pack hashes by pack name. */
export type ConstitutionRecord = { hash: string; packs: Record<string, string> };
export const inForce = new Table<ConstitutionRecord>("in-force");
export const constitutions = new Table<ConstitutionRecord>("constitution");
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
  demo: boolean;
  time: string;
  revoked: boolean;
};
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
};
export const runs = new Table<RunRecord>("run");
/** The hash of each run's latest entry. */
export const runHeads = new Table<string>("run-head");
/** Run ids by `agent:name`. */
export const namedRuns = new Table<string>("named-run");
/** The paths that a run made, each with the hash of the text that it left there, where that is known. */
export const madeBy = (run: string): Table<{ sha256: string | null }> => new Table(`made:${run}`);

export type CaseRecord = HaltSubject & {
  id: string;
  seq: number;
  time: string;
  kind: ToolKind | null;
  risk: Risk;
  status: Status;
  verdict: Verdict;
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
  capability: { state: CapabilityState; issuedAt: string; expiresAt: string; mac: string } | null;
  /** When the present step lapses, while there is one that can. */
  due: string | null;
  closed: { reason: string; time: string; by: string | null } | null;
};
export const cases = new Table<CaseRecord>("case");
/** Cases that could still lead to an action: held, approved, or with an unspent capability. */
export const openCases = new Table<HaltSubject & { id: string }>("open-case");
/** The open case for an action, by `run:digest`. */
export const joinable = new Table<string>("joinable");
/** Case ids by `run:requestId`. */
export const requests = new Table<string>("request");
/** By digest. */
export const rejections = new Table<{ case: string; reason: string }>("rejection");

export type HaltRecord = {
  id: string;
  scope: HaltScope;
  reason: string;
  time: string;
  by: string | null;
  case: string | null;
  retracted: { reason: string; time: string; by: string[] } | null;
};
export const halts = new Table<HaltRecord>("halt");
/** By scope key. */
export const standingHalts = new Table<{ id: string; reason: string }[]>("standing");
