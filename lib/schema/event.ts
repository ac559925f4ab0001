import type { Blob } from "@/lib/log/entry";
import type { Json, JsonObject } from "@/lib/base/json";
import type { Account } from "./account";
import type { Risk, ToolKind, Via } from "./action";
import type { ActualChanges, ChangeCause, ChangeCounts } from "./actual-changes";
import type { Background } from "./background";
import type { Diff, WorldChange } from "./change";
import type { ConsequentialKind, Decision, Verdict } from "./decision";
import type { Holder } from "./erasure";
import type { Answering } from "./guess";
import type { Evidence } from "./evidence";
import type { HaltScope } from "./halt";
import type { Hearing } from "./hearing";
import type { Flag } from "./origin";
import type { LapseCause, Mapping } from "./provider";
import type { Route } from "./routing";
import type {
  BlobAddress,
  CaseStatement,
  EndStatement,
  EnrolStatement,
  MotionStatement,
  NoteStatement,
  Signed,
  WaiverRow,
} from "./statement";
import type { Trace } from "./records/memory";

export type RunOpening = { instruction: string; cwd: string | null; roots: string[] };

/** What ties a case to the request that made it. `requestId` is a hash. */
export type CaseRequest = { salt: string; requestId: string | null };

/** The secrets that the entry is the first of its run to mask. */
type Met = { traces?: Trace[] };
type OnCase = { run: string; case: string };
type OnSitting = OnCase & { sitting: number };
type Reason = { reason: string };
/** Where files were watched. The counts are in the header too, so that they outlive an erasure. */
type Watched = { changed?: ChangeCounts; blobs: { changes?: ActualChanges } };

/**
 * Everything that can happen. An event becomes an entry when each value under `blobs` is replaced by
 * its salted hash and the links are added. So free text belongs under `blobs`, and nowhere else.
 */
export type Event =
  /** The first core did not name itself. */
  | { type: "ledger.opened"; ledger: string; vkey: string; core?: number }
  /** From here on, this core decides every case and says what a motion needs. */
  | { type: "core.upgraded"; core: number }
  /** It follows its motion. `handover` is the outgoing key's signature. */
  | { type: "server-key.rotated"; vkey: string; handover: string; motion: string }
  | { type: "pack.shipped"; blobs: { source: string } }
  /** By the first one's `mac`, other nodes know that a server enrolled this first owner. */
  | { type: "key.enrolled"; by: string; key: string; mac?: string; blobs: { signed: Signed<EnrolStatement> } }
  /** The trusted provider's ID token. With `key`, its nonce is the hash of `enrolment`. */
  | {
      type: "person.vouched";
      person: string;
      key?: string;
      /** What the token makes them. The header says it too, so that a bundle can do without the token. */
      as: Mapping["as"];
      groups: string[];
      /** Only a verifier meets one without its token. */
      blobs: { token?: string; enrolment?: EnrolStatement };
    }
  | { type: "person.lapsed"; person: string; cause: LapseCause }
  | {
      type: "motion.signed";
      motion: string;
      act: MotionStatement["type"];
      by: string;
      blobs: { signed: Signed<MotionStatement> };
    }
  | {
      type: "motion.ended";
      motion: string;
      act: EndStatement["type"];
      by: string;
      blobs: { signed: Signed<EndStatement> };
    }
  /** With no `by`, a restore withdrew it. */
  | { type: "invitation.withdrawn"; invitation: string; by?: string }
  /** `needed` signatures, which the first core did not record. With none, whoever may make the motion carries it. */
  | { type: "motion.carried"; motion: string; act: MotionStatement["type"]; needed?: number }
  /**
   * The blobs go in the same commit. It follows its motion, unless it has `days`: then the server made it under the
   * retention policy of that motion, and with `run` it belongs to that run.
   */
  | {
      type: "blobs.erased";
      motion: string;
      days?: number;
      run?: string;
      erased: BlobAddress[];
      holders: Holder[];
      /** By entry: what each erased call changed in a shared world, which a rebuild needs. */
      blobs?: { world: Record<number, Blob<WorldChange[]>> };
    }
  /** After a restore. The policy in force erases nothing before `until`. */
  | { type: "retention.paused"; until: string }
  /** A rebuild mended this many rows. The entry makes every node drop the records that it has cached. */
  | { type: "projections.rebuilt"; mended: number }
  /** The demo's key never leaves the server and is confined to a scratch folder, so nobody signs for it. */
  | { type: "agent.lent"; agent: string; by: string; role: string; hash: string; blobs: { workspace: string } }
  | { type: "agent.revoked"; agent: string; by: string }
  | { type: "waiver.imported"; waiver: string; by: string; uses: number; expiresAt: string; blobs: { row: WaiverRow } }
  | { type: "waiver.revoked"; waiver: string; by: string }
  | { type: "permit.revoked"; permit: string; role: string; by: string }
  | {
      type: "halt.issued";
      halt: string;
      scope: HaltScope;
      by?: string;
      /** It stops this agent key alone, and came from the sentinel or from the key's owner, who may thus retract it. */
      agent?: string;
      run?: string;
      case?: string;
      /** With `flags`: the entry in which they were read. */
      readAt?: number;
      blobs: Reason & { flags?: Flag[]; values?: string[] };
    }
  | { type: "tool.offered"; upstream: string; tool: string; hash: string; blobs: { definition: JsonObject } }
  /** With no case, it was in the upstream's first list. */
  | { type: "tool.pinned"; upstream: string; tool: string; hash: string; run?: string; case?: string }
  /** A client gave up a request to the hosted gateway, which another node may be holding. */
  | { type: "run.cancelled"; run: string; request: string }
  | { type: "run.flagged"; run: string; readAt: number; blobs: { flag: Flag } }
  /** `name` is a hash. It outlives an erasure, so that the name cannot open a fresh run. */
  | {
      type: "run.opened";
      run: string;
      role: string;
      agent: string;
      via: Via;
      name?: string;
      blobs: Met & { opening: RunOpening };
    }
  | { type: "run.instructed"; run: string; tier: 2 | 6; blobs: Met & { text: string } }
  | { type: "run.observed"; run: string; tier: 6; blobs: Met & { text: string; source: string } }
  | (OnCase & {
      type: "case.decided";
      role: string;
      tool: string;
      /** The MCP server whose tool it is, where a gateway said. */
      server?: string;
      kind: ToolKind | null;
      risk: Risk;
      status: Decision["status"];
      verdict: Verdict;
      enforced: boolean;
      rules: string[];
      approvals: number;
      /** Who must sign it and who may see it, where a pack says. */
      routes?: Route[];
      seenBy?: string[];
      action: string;
      constitution: string;
      expiresAt?: string;
      destructive?: true;
      does?: ConsequentialKind[];
      /** It is open, and goes on under a halt for steering. */
      contained?: true;
      /** The court must hear it before anything can clear it. */
      court?: true;
      /** It is held, and its caller can run other arguments than it proposed. */
      correctable?: true;
      /** The case whose signed correction made this one. */
      corrects?: string;
      /** Its escalations count from this time, as did those of the case that it corrects. */
      heldSince?: string;
      /** It is allowed, and redeemed by this entry. Its blobs are then the parts of one: see `call.ts`. */
      redeemed?: true;
      /** With `redeemed`: the hash of what it changes in a shared world. */
      shared?: string;
      blobs: Met & {
        evidence: Evidence;
        decision: Decision;
        request: CaseRequest;
        justification?: string;
        /** Only with `redeemed`, in place of the entries that would hold them. */
        account?: Account;
        written?: string[];
      };
    })
  | (OnCase & { type: "case.explained"; blobs: { account: Account } })
  /** The agent has proposed a corrected case's action. `request` is the hash of its `requestId`. */
  | (OnCase & { type: "case.joined"; request: string })
  | (OnCase & { type: "hearing.requested"; by: string })
  /** Until `expiresAt`, no other node opens one. `reserved` tokens are set aside. */
  | (OnSitting & { type: "hearing.opened"; expiresAt: string; reserved: number; blobs?: { background: Background } })
  | (OnSitting & { type: "hearing.adjourned" })
  | (OnSitting & {
      type: "hearing.closed";
      /** False for a second opinion, and when the case ended meanwhile. Only a binding hearing has a status. */
      binding: boolean;
      sound: boolean;
      status?: "held" | "denied";
      retryAt?: string;
      tokens: number;
      blobs: { hearing: Hearing };
    })
  | (OnCase & {
      type: "case.signed";
      by: string;
      act: CaseStatement["type"];
      /** On a rejection that corrects the action: the new case, which is decided in the same commit. */
      correctedAs?: string;
      blobs: { signed: Signed<CaseStatement> };
    })
  /** The hold has waited `after` minutes, so the groups `to` may see and clear it too. */
  | (OnCase & { type: "case.escalated"; after: number; to: string[] })
  /** Half of the hold's time has passed, and those whom it waits for are told again. */
  | (OnCase & { type: "case.reminded" })
  | (OnCase & { type: "case.noted"; by: string; blobs: { signed: Signed<NoteStatement> } })
  | (OnCase & { type: "case.cleared"; status: "allowed"; expiresAt: string; waivers?: string[] })
  | (OnCase & { type: "case.closed"; status: "rejected" | "expired" | "halted" | "denied"; by?: string; blobs: Reason })
  | (OnCase & { type: "capability.issued"; expiresAt: string; mac: string })
  | (OnCase & { type: "capability.redeemed"; expiresAt: string; blobs?: { diff?: Diff; written?: string[] } })
  | (OnCase &
      Watched & {
        type: "capability.completed";
        blobs: Met & { result: Json; learned?: WorldChange[]; answering?: Answering };
      })
  | (OnCase & Watched & { type: "capability.failed"; blobs: Met & { result: Json; undo?: WorldChange[] } })
  | (OnCase & { type: "capability.unknown" })
  | (OnCase & { type: "capability.expired" })
  | (OnCase & { type: "capability.revoked"; by?: string; blobs: Reason })
  /** With no `by`, the case's own agent key reported it. */
  | (OnCase & {
      type: "files.changed";
      cause: ChangeCause;
      by?: string;
      changed: ChangeCounts;
      blobs: { changes: ActualChanges };
    })
  /** A person has seen the case's losses so far, and leaves them as they are. */
  | (OnCase & { type: "loss.dismissed"; by: string });

export type EventOf<T extends Event["type"]> = Extract<Event, { type: T }>;

const KNOWN: Record<Event["type"], true> = {
  "agent.lent": true,
  "agent.revoked": true,
  "blobs.erased": true,
  "capability.completed": true,
  "capability.expired": true,
  "capability.failed": true,
  "capability.issued": true,
  "capability.redeemed": true,
  "capability.revoked": true,
  "capability.unknown": true,
  "case.cleared": true,
  "case.closed": true,
  "case.decided": true,
  "case.escalated": true,
  "case.explained": true,
  "case.joined": true,
  "case.noted": true,
  "case.reminded": true,
  "case.signed": true,
  "core.upgraded": true,
  "files.changed": true,
  "halt.issued": true,
  "hearing.adjourned": true,
  "hearing.closed": true,
  "hearing.opened": true,
  "hearing.requested": true,
  "invitation.withdrawn": true,
  "key.enrolled": true,
  "ledger.opened": true,
  "loss.dismissed": true,
  "motion.carried": true,
  "motion.ended": true,
  "motion.signed": true,
  "pack.shipped": true,
  "permit.revoked": true,
  "person.lapsed": true,
  "person.vouched": true,
  "projections.rebuilt": true,
  "retention.paused": true,
  "run.cancelled": true,
  "run.flagged": true,
  "run.instructed": true,
  "run.observed": true,
  "run.opened": true,
  "server-key.rotated": true,
  "tool.offered": true,
  "tool.pinned": true,
  "waiver.imported": true,
  "waiver.revoked": true,
};

/** The types that this version writes. A later version's ledger may hold others. */
export const ENTRY_TYPES: ReadonlySet<string> = new Set(Object.keys(KNOWN));

/** What the ledger adds to an event: its place, its time, its hash and the hashes of its blobs. */
export type Stamp = { seq: number; time: string; hash: string; blobs: Record<string, string> };
