import { randomHex } from "@/lib/encoding/bytes";
import { hashJson } from "@/lib/encoding/hash";

/** Free text, kept beside the chain. The salt stops anyone from guessing an erased blob from its hash. */
export type Blob<T = unknown> = { salt: string; value: T };

export function makeBlob<T>(value: T): Blob<T> {
  return { salt: randomHex(16), value };
}

export function hashBlob(blob: Blob): string {
  return hashJson(blob);
}
