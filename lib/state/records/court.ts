import type { Seat } from "@/lib/court/hearing";
import { Table } from "../state";

/** A blob, by its entry and its hash. */
export type BlobRef = { seq: number; hash: string };

/** Where a case stands with the court. */
export type CourtRecord = {
  /** The same for cases that differ only in the agent's justification. */
  deed: string;
  /** Sealed when the first hearing opens. */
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
export type Summons = {
  case: string;
  due: string;
  /** A second opinion, which changes nothing. */
  second: boolean;
  /** The hearing that was last opened for it. */
  sitting?: number;
};
/** The durable queue, by case. */
export const docket = new Table<Summons>("docket");

/** The case in which the court upheld a critical objection to a deed. No waiver clears that deed again. */
export const insistedOn = new Table<string>("insisted-on");

/** Tokens set aside for the hearing that sits, by case. They stay counted if it never closes. */
export const reservations = new Table<{ day: string; tokens: number }>("reservation");
/** Tokens spent or set aside, by UTC day. */
export const spending = new Table<number>("spending");

export const latestHearing = new Table<{ case: string; time: string; panel: Seat[] }>("latest-hearing");

export const dayOf = (time: string): string => time.slice(0, 10);
