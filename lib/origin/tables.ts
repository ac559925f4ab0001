import { Table } from "@/lib/state/state";
import type { Passage } from "./origin";

// The index of what each run was told and has read. Tracing a value takes a bounded number of point reads.

export type Channel = "operator" | "content";

export const passagesOf = (run: string): Table<Omit<Passage, "start" | "end">> => new Table(`passage:${run}`);
/** The ids of a few passages that hold each term. */
export const termsOf = (run: string, channel: Channel): Table<string[]> => new Table(`${channel}-term:${run}`);
/** By value. */
export const factsOf = (run: string): Table<Passage> => new Table(`fact:${run}`);
export const leadsOf = (run: string): Table<Passage> => new Table(`lead:${run}`);
/** What the agent has passed to tools, which a tool's echo must not turn into a fact. */
export const writtenBy = (run: string): Table<true> => new Table(`written:${run}`);
/** Runs that have read Tier 6 content. */
export const exposedRuns = new Table<true>("exposed");
