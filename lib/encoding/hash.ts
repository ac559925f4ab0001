import { sha256 as portableSha256 } from "@noble/hashes/sha2.js";
import { toHex, utf8 } from "./bytes";
import { canonical } from "./json";

// Node's one-shot hash is several times faster than the portable one, and hashing is the ledger's main cost.
const nodeCrypto = (globalThis.process as Partial<NodeJS.Process> | undefined)?.getBuiltinModule?.("node:crypto");

/** SHA-256 in lower-case hex. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  if (nodeCrypto) return nodeCrypto.hash("sha256", data);
  return toHex(portableSha256(typeof data === "string" ? utf8(data) : data));
}

export function hashJson(value: unknown): string {
  return sha256(canonical(value));
}
