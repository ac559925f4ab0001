import type { WaiverRow } from "@/lib/agentteams/waivers";
import type { MotionOf } from "@/lib/people/statement";
import { Table } from "../state";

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
