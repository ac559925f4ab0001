import { Table } from "../state";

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

/** The entry that erased a blob. */
export type ErasureRecord = { seq: number; time: string; motion: string };
/** By the blob's `seq:name`. */
export const erasures = new Table<ErasureRecord>("erasure");
