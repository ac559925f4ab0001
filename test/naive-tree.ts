import { createHash } from "node:crypto";

const hash = (...parts: Uint8Array[]) => createHash("sha256").update(Buffer.concat(parts)).digest("hex");

export const naiveLeaf = (data: string | Uint8Array) => hash(Uint8Array.of(0), Buffer.from(data));

/** RFC 6962's recursive definition, sharing no code with the ledger. */
export function naiveRoot(leaves: string[]): string {
  if (leaves.length <= 1) return leaves[0] ?? hash();
  const split = 2 ** (Math.ceil(Math.log2(leaves.length)) - 1);
  const halves = [leaves.slice(0, split), leaves.slice(split)];
  return hash(Uint8Array.of(1), ...halves.map((half) => Buffer.from(naiveRoot(half), "hex")));
}
