import { ONLY, Table, type StateReader } from "@/lib/base/state";
import { CORE_VERSION, FIRST_CORE } from "../evidence";
import type { HaltPart, HaltScope } from "../halt";
import type { Flag } from "../origin";
import type { MotionOf, WaiverRow } from "../statement";

/** `retired` are the server's keys before `vkey`, oldest first, each with its signature over the next. */
export type LedgerRecord = {
  name: string;
  vkey: string;
  retired: { vkey: string; handover: string }[];
  quorum: number;
  firstOwner: string | null;
  firstOwnerMac?: string;
  core?: number;
};
export const ledger = new Table<LedgerRecord>("ledger");

/** The core that the ledger last named. A state with no ledger, such as a replay's, is under this one. */
export function coreInForce(state: StateReader): number {
  const record = ledger.get(state, ONLY);
  return record ? (record.core ?? FIRST_CORE) : CORE_VERSION;
}

/** The entry that erased a blob. */
export type ErasureRecord = { seq: number; time: string; motion: string };
/** By the blob's `seq:name`. */
export const erasures = new Table<ErasureRecord>("erasure");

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
/** In how many cases each rule has fired: a pack's by `pack/id`, and the core's by its id. */
export const firings = new Table<number>("fired");
/** How often a role has run each tool. */
export const usageOf = (role: string): Table<number> => new Table(`used:${role}`);
/** The rank of the source that the world last learned a path from, and the best one under that path. */
export const learnedRanks = (pack: string): Table<{ here?: number; below?: number }> => new Table(`learned:${pack}`);
export const packSources = new Table<string>("pack");

export type HaltRecord = {
  id: string;
  scope: HaltScope;
  reason: string;
  time: string;
  by: string | null;
  /** The agent key whose owner may retract it. */
  agent?: string;
  case: string | null;
  /** For a halt that read content brought about: where it was read, and the passages. */
  steering: { run: string; seq: number; flags: Flag[] } | null;
  /** For a halt that stops only values: the markers and machine details. */
  values?: string[];
  /** `alone`: by the agent's owner and not the quorum, so it clears nothing for other agents. */
  retracted: { reason: string; time: string; by: string[]; alone?: true } | null;
};
export const halts = new Table<HaltRecord>("halt");
type StandingHalt = { id: string; reason: string; rule?: string; only?: HaltPart; values?: string[] };
/** By scope key. */
export const standingHalts = new Table<StandingHalt[]>("standing");
/** The values whose halt was retracted, under one scope key. */
export const clearedValues = (key: string): Table<true> => new Table(`cleared-value:${key}`);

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
