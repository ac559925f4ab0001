import { ed25519 } from "@noble/curves/ed25519.js";
import { fromBase64, fromHex, toBase64, toHex, utf8 } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";
import { isHash, isTreeSize } from "./merkle";

/** A ledger's name, and its size and root (hex) at one moment. It travels as a C2SP signed note. */
export type Checkpoint = { origin: string; size: number; root: string };
export type TreeHead = Omit<Checkpoint, "origin">;

/** `id` is the key's four-byte id, in hex. */
type VerifierKey = { name: string; id: string; publicKey: Uint8Array };

const ED25519 = 1;
const PUBLIC_KEY_BYTES = 32;
const KEY_ID_BYTES = 4;
const SIGNATURE_BYTES = 64;
const MAX_SIGNATURES = 100;

function keyId(name: string, publicKey: Uint8Array): string {
  if (!/^[^\s+\p{Cc}\p{Cs}]+$/u.test(name)) throw new Error("A key's name must be one word without a plus sign.");
  if (publicKey.length !== PUBLIC_KEY_BYTES) throw new Error("An Ed25519 public key has 32 bytes.");
  return sha256(Uint8Array.of(...utf8(`${name}\n`), ED25519, ...publicKey)).slice(0, 2 * KEY_ID_BYTES);
}

function decode(base64: string, what: string): Uint8Array {
  try {
    return fromBase64(base64);
  } catch (cause) {
    throw new Error(`${what} is not valid base64.`, { cause });
  }
}

/** The one line that an outsider needs to verify this key's checkpoints. */
export function verifierKey(name: string, publicKey: Uint8Array): string {
  return `${name}+${keyId(name, publicKey)}+${toBase64(Uint8Array.of(ED25519, ...publicKey))}`;
}

export function parseVerifierKey(vkey: string): VerifierKey {
  const [, name, id, encoded] = /^([^+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(vkey.trim()) ?? [];
  if (!name || !id || !encoded) throw new Error("A verifier key has the form NAME+ID+KEY.");
  const bytes = decode(encoded, "The verifier key");
  if (bytes[0] !== ED25519) throw new Error("The verifier key is not an Ed25519 key.");
  const publicKey = bytes.slice(1);
  if (keyId(name, publicKey) !== id) throw new Error("The verifier key's id does not match its name and key.");
  return { name, id, publicKey };
}

/** Signs under a key that is named after the checkpoint's origin. */
export function signCheckpoint(
  { origin, size, root }: Checkpoint,
  publicKey: Uint8Array,
  sign: (message: Uint8Array) => Uint8Array,
): string {
  if (!isTreeSize(size) || !isHash(root)) throw new Error("A checkpoint needs a tree's size and root hash.");
  const id = fromHex(keyId(origin, publicKey));
  const text = `${origin}\n${size}\n${toBase64(fromHex(root))}\n`;
  return `${text}\n— ${origin} ${toBase64(Uint8Array.of(...id, ...sign(utf8(text))))}\n`;
}

/** The text of a note that `key` signed. Lines of other signers, such as witnesses, are passed over. */
function openNote(note: string, key: VerifierKey): string {
  const split = note.lastIndexOf("\n\n");
  if (split < 0 || !note.endsWith("\n")) {
    throw new Error("A checkpoint is text, a blank line and signatures, each line ending in a line feed.");
  }
  const text = note.slice(0, split + 1);
  const lines = note.slice(split + 2, -1).split("\n");
  if (lines.length > MAX_SIGNATURES) throw new Error(`The checkpoint has more than ${MAX_SIGNATURES} signatures.`);

  const signatures = lines.flatMap((line) => {
    const [, name, encoded] = /^— (\S+) (\S+)$/.exec(line) ?? [];
    if (!name || !encoded) throw new Error("The checkpoint has a malformed signature line.");
    if (name !== key.name) return [];
    const bytes = decode(encoded, "The checkpoint's signature");
    return toHex(bytes.subarray(0, KEY_ID_BYTES)) === key.id ? [bytes.subarray(KEY_ID_BYTES)] : [];
  });
  if (signatures.length === 0) throw new Error("The checkpoint is not signed by this key.");

  const isValid = (signature: Uint8Array): boolean =>
    signature.length === SIGNATURE_BYTES && ed25519.verify(signature, utf8(text), key.publicKey, { zip215: false });
  if (!signatures.every(isValid)) throw new Error("The checkpoint's signature does not match its text.");
  return text;
}

/**
 * Reads a checkpoint, and throws unless the key signed it for the ledger that the key is named after.
 *
 * @example
 * const { size, root } = openCheckpoint(note, vkey);
 */
export function openCheckpoint(note: string, vkey: string): Checkpoint {
  const key = parseVerifierKey(vkey);
  const [origin, size = "", encodedRoot = ""] = openNote(note, key).split("\n");
  if (origin !== key.name) throw new Error("The checkpoint is for another ledger than the key.");
  if (!/^(0|[1-9]\d*)$/.test(size) || !isTreeSize(Number(size))) {
    throw new Error("The checkpoint's size is not a whole number below 2^53.");
  }
  const root = toHex(decode(encodedRoot, "The checkpoint's root"));
  if (!isHash(root)) throw new Error("The checkpoint's root is not a SHA-256 hash.");
  return { origin, size: Number(size), root };
}

/** For a checkpoint that may date from before a rotation. If no key opens it, the error is the last key's. */
export function openCheckpointUnder(note: string, vkeys: readonly string[]): Checkpoint {
  for (const vkey of vkeys.slice(0, -1)) {
    try {
      return openCheckpoint(note, vkey);
    } catch {
      // A later key may have signed it.
    }
  }
  return openCheckpoint(note, vkeys.at(-1) ?? "");
}

/** What the outgoing key signs to hand over. It holds a NUL, so it cannot pass for a note or a capability. */
export const handoverMessage = (from: string, to: string): Uint8Array => utf8(`countersign-handover\0${from}\0${to}`);

export function isHandover(from: string, to: string, signature: unknown): boolean {
  if (typeof signature !== "string" || !/^[0-9a-f]{128}$/.test(signature)) return false;
  return ed25519.verify(fromHex(signature), handoverMessage(from, to), parseVerifierKey(from).publicKey, {
    zip215: false,
  });
}
