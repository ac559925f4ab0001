import { z } from "zod";
import { hashJson, sha256 } from "@/lib/encoding/hash";
import { base64UrlSchema } from "@/lib/encoding/schemas";

export const ed25519PublicSchema = z.base64url().length(43);

export const publicKeySchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("ed25519"), publicKey: ed25519PublicSchema }),
  z.strictObject({
    kind: z.literal("passkey"),
    credentialId: base64UrlSchema,
    /** SubjectPublicKeyInfo, as the browser's `getPublicKey()` gives it. */
    publicKey: base64UrlSchema,
    /** COSE: ES256, EdDSA or RS256. */
    algorithm: z.literal([-7, -8, -257]),
    rpId: z.string().min(1).max(253),
    origin: z.string().min(1).max(300),
  }),
]);
export type PublicKey = z.infer<typeof publicKeySchema>;
export type Passkey = Extract<PublicKey, { kind: "passkey" }>;

type KeyHandle = { kind: "ed25519"; publicKey: string } | { kind: "passkey"; credentialId: string };

/** A key's id, which a signature by that key also yields. */
export function keyIdOf(handle: KeyHandle): string {
  const name = handle.kind === "ed25519" ? handle.publicKey : handle.credentialId;
  return `key_${sha256(`${handle.kind}:${name}`).slice(0, 32)}`;
}

/** A person is named after their first key, so the name needs no trusted registry. */
export function personIdOf(firstKey: KeyHandle): string {
  return keyIdOf(firstKey).replace("key_", "person_");
}

/** Covers all of a key, a passkey's relying party and origin included. */
export function fingerprintOf(key: PublicKey): string {
  return hashJson(key);
}
