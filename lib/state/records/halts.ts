import type { HaltScope } from "@/lib/core/halt";
import type { Flag } from "@/lib/sentinel/flag";
import { Table } from "../state";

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
