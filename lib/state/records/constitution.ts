import { Table } from "../state";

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
