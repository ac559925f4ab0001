import { z } from "zod";
import { hashJson, sha256 } from "@/lib/base/hash";
import { base64UrlSchema } from "@/lib/base/schemas";

export const personKindSchema = z.enum(["approver", "auditor", "security", "owner", "member"]);
export type PersonKind = z.infer<typeof personKindSchema>;

/**
 * `connect` is making a key for an agent of one's own; `propose` is authoring an amendment; `govern` is counting towards
 * the governance quorum; `preserve` is placing a legal hold. Over which agents a person may read, approve and halt is a
 * matter of routing.
 */
export type Power = "read" | "approve" | "halt" | "connect" | "propose" | "govern" | "preserve";

const POWERS: Record<PersonKind, readonly Power[]> = {
  auditor: ["read", "preserve"],
  member: ["read", "approve", "halt", "connect"],
  approver: ["read", "approve", "halt", "connect", "propose"],
  security: ["read", "halt", "connect", "propose", "govern", "preserve"],
  owner: ["read", "approve", "halt", "connect", "propose", "govern", "preserve"],
};

export const KIND_NAMES: Record<PersonKind, string> = {
  approver: "an approver",
  auditor: "an auditor",
  security: "a security officer",
  owner: "an owner",
  member: "a member",
};

export function may(kind: PersonKind, power: Power): boolean {
  return POWERS[kind].includes(power);
}

/** "an approver or an owner", for messages that say whom to ask. A member is no help with another's agent. */
export function whoMay(power: Power): string {
  const kinds = personKindSchema.options.filter((kind) => kind !== "member" && may(kind, power));
  const names = kinds.map((kind) => KIND_NAMES[kind]);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}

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
