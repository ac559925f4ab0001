import type { Json } from "@/lib/encoding/json";
import type { Entry } from "../entry";

/** An entry whose links and hashes have been checked, with the values of those blobs that the bundle carries. */
export type Verified = {
  entry: Entry;
  hash: string;
  blobs: Record<string, Json>;
  /** Blobs that the selection calls for, and that were erased. */
  erased: string[];
  /** Whether the selection calls for its blobs. */
  isSelected: boolean;
  /** False where the bundle may lack earlier entries of its case or run: once it has skipped any, outside the selection. */
  whole: boolean;
};
