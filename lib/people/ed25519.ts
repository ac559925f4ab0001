import { ed25519 } from "@noble/curves/ed25519.js";
import { fromHex, randomHex, toBase64Url } from "@/lib/encoding/bytes";
import { sha256 } from "@/lib/encoding/hash";
import type { Signer } from "./signature";

export type KeyPair = { key: { kind: "ed25519"; publicKey: string }; signer: Signer };

export function keyPairFromSeed(seed: Uint8Array): KeyPair {
  const key = { kind: "ed25519", publicKey: toBase64Url(ed25519.getPublicKey(seed)) } as const;
  return {
    key,
    signer: (hash) => Promise.resolve({ ...key, signature: toBase64Url(ed25519.sign(fromHex(hash), seed)) }),
  };
}

export function newInvitationCode(): string {
  return randomHex(20);
}

/** An invitation or setup code is a one-time private key. Only its public half is ever sent. */
export function keyPairFromCode(code: string): KeyPair {
  return keyPairFromSeed(fromHex(sha256(`countersign invitation\n${code.trim()}`)));
}
