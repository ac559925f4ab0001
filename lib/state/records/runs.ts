import type { Via } from "@/lib/core/via";
import type { Flag } from "@/lib/sentinel/flag";
import { Table } from "../state";

export type RunRecord = {
  id: string;
  role: string;
  agent: string;
  via: Via;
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
/** By run: steering that did not halt it, and that its next case reports. */
export const flags = new Table<Flag & { seq: number }>("flag");
/** Passages, by hash, that no longer halt a role's runs. */
export const clearedFor = (role: string): Table<true> => new Table(`cleared:${role}`);
