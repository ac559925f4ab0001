import type { Json } from "@/lib/encoding/json";
import type { Entry } from "../entry";
import type { Apart } from "./report";
import { Signatures } from "./signatures";

/** An entry whose links and hashes have been checked, with the values of those blobs that the bundle carries. */
export type Verified = {
  entry: Entry;
  hash: string;
  blobs: Record<string, Json>;
  /** Blobs that the selection calls for, and that were erased. */
  erased: string[];
  /** False where the bundle may lack earlier entries of its case or run: once it has skipped any, outside the selection. */
  whole: boolean;
};

/** Checks what the entries say, once their links and hashes hold. */
export class Conduct {
  readonly signatures: Signatures;

  constructor(ledger: string, owner: string | undefined) {
    this.signatures = new Signatures(ledger, owner);
  }

  async take({ entry, blobs, whole }: Verified): Promise<void> {
    if (whole) this.signatures.note(entry);
    if (blobs.signed !== undefined) await this.signatures.check(entry, blobs.signed);
  }

  apart(): Apart[] {
    return [];
  }
}
