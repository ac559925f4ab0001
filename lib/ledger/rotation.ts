import { ed25519 } from "@noble/curves/ed25519.js";
import { fromHex, utf8 } from "@/lib/encoding/bytes";
import { parseVerifierKey } from "./checkpoint";

/** What the outgoing key signs to hand over. It holds a NUL, so it cannot pass for a note or a capability. */
export const handoverMessage = (from: string, to: string): Uint8Array => utf8(`countersign-handover\0${from}\0${to}`);

export function isHandover(from: string, to: string, signature: unknown): boolean {
  if (typeof signature !== "string" || !/^[0-9a-f]{128}$/.test(signature)) return false;
  return ed25519.verify(fromHex(signature), handoverMessage(from, to), parseVerifierKey(from).publicKey, {
    zip215: false,
  });
}
