/** What the ledger adds to an event: its place, its time, its hash and the hashes of its blobs. */
export type Stamp = { seq: number; time: string; hash: string; blobs: Record<string, string> };
