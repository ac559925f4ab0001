import { z } from "zod";
import { ANY_NUMBER_OF_USES, MAX_ERASED_BLOBS, MAX_NOTE_CHARS, MAX_PACK_CHARS } from "@/lib/base/limits";
import { base64UrlSchema, hashSchema, idSchema, nameSchema, reasonSchema, timeSchema } from "@/lib/base/schemas";
import { effectKindSchema, reachSchema } from "./effect";
import { valueSchema } from "./origin";
import { ed25519PublicSchema, personKindSchema, publicKeySchema } from "./person";
import { legalHoldScopeSchema, retentionDaysSchema } from "./retention";
import { trustSchema } from "./provider";
import { groupsSchema } from "./routing";

// Everything that a person signs. `ledger` makes a signature worthless in any other deployment.

const common = { v: z.literal(1), ledger: nameSchema };

const onCase = {
  ...common,
  case: idSchema,
  action: hashSchema,
  /** The hash of the decision: the sentence, the findings and the diff. */
  effects: hashSchema,
  evidence: hashSchema,
  hearing: hashSchema.nullable(),
  constitution: hashSchema,
};

export const caseStatementSchema = z.discriminatedUnion("type", [
  z.strictObject({ ...onCase, type: z.literal("approve"), attests: z.array(z.string()) }),
  z.strictObject({
    ...onCase,
    type: z.literal("reject"),
    reason: reasonSchema,
    /** The salted hash of the action that the signer wants in its place. It clears nothing: that action gets a case. */
    correction: hashSchema.optional(),
  }),
]);
export type CaseStatement = z.infer<typeof caseStatementSchema>;

/** The nonce tells two like motions apart, so that one which was carried can never be replayed. */
const inMotion = { ...common, nonce: z.string().min(16).max(64) };
const invitation = { ...inMotion, publicKey: ed25519PublicSchema, expiresAt: timeSchema };

const target = z.string().min(1).max(8192);

const labelled = { label: z.string().max(8192), kind: valueSchema.shape.kind };
/** A `key` stands for itself alone. A `pattern` is a person's widening. */
const waivedThingSchema = z.union([
  z.strictObject({ ...labelled, key: z.string().max(32_768) }),
  z.strictObject({ ...labelled, pattern: target }),
]);
export type WaivedThing = z.infer<typeof waivedThingSchema>;

const waivedEffectSchema = z.strictObject({
  operation: z.string().min(1).max(500),
  kind: effectKindSchema,
  /** The farthest that it may reach. */
  reach: reachSchema,
  on: z.array(waivedThingSchema).max(5000),
  /** Upper bounds. */
  amounts: z.record(z.string(), z.number()).optional(),
  forced: z.literal(true).optional(),
  bulk: z.literal(true).optional(),
  /** What may go along: each `what`, or `what:key`. */
  carries: z.array(z.string().max(8192)).max(5000).optional(),
  /** Those of the waiver's rules whose holds on this effect it lifts. */
  rules: z.array(nameSchema).min(1).max(50),
});
export type WaivedEffect = z.infer<typeof waivedEffectSchema>;

// No field here may have a default: a signature covers the fields that were there.
export const waiverScopeSchema = z.strictObject({
  role: nameSchema,
  tool: nameSchema,
  /** The rules whose holds it lifts. */
  rules: z.array(nameSchema).min(1).max(50),
  /** Null for any run, or any target. */
  run: idSchema.nullable(),
  targets: z.array(target).min(1).max(1000).nullable(),
  /** Conditions that the signers attest to. A hold with any other condition is not lifted. */
  attests: z.array(z.string().max(1000)).max(50),
  /** If given, it lifts a hold only where every effect that is held is among these. */
  effects: z.array(waivedEffectSchema).min(1).max(5000).optional(),
  /** If given, it counts only in runs with this workspace. Null is for runs that have none. */
  workspace: z.string().min(1).max(4096).nullable().optional(),
  /** If given, it counts only for this server's tool, behind a gateway. Another may have a tool of the same name. */
  server: nameSchema.optional(),
});
export type WaiverScope = z.infer<typeof waiverScopeSchema>;

/** A blob, by its entry, its name there and its hash. */
export const blobAddressSchema = z.strictObject({ seq: z.int().min(0), name: nameSchema, hash: hashSchema });
export type BlobAddress = z.infer<typeof blobAddressSchema>;

export const motionStatementSchema = z.discriminatedUnion("type", [
  z.strictObject({ ...invitation, type: z.literal("invite"), as: personKindSchema, groups: groupsSchema.optional() }),
  /** An invitation to oneself, by which a person adds a key on another device. */
  z.strictObject({ ...invitation, type: z.literal("add-key"), person: idSchema }),
  z.strictObject({ ...inMotion, type: z.literal("revoke-key"), key: idSchema }),
  z.strictObject({ ...inMotion, type: z.literal("remove-person"), person: idSchema }),
  z.strictObject({ ...inMotion, type: z.literal("set-groups"), person: idSchema, groups: groupsSchema }),
  /** It replaces the provider that was trusted before. */
  z.strictObject({ ...inMotion, type: z.literal("trust-provider"), trust: trustSchema }),
  z.strictObject({ ...inMotion, type: z.literal("drop-provider") }),
  z.strictObject({ ...inMotion, type: z.literal("set-quorum"), size: z.int().min(1).max(20) }),
  /** `vkey` is the verifier key that the server signs with from then on. */
  z.strictObject({ ...inMotion, type: z.literal("rotate-server-key"), vkey: z.string().max(200) }),
  z.strictObject({ ...inMotion, type: z.literal("retract"), halt: idSchema, reason: reasonSchema }),
  z.strictObject({
    ...inMotion,
    type: z.literal("erase"),
    blobs: z.array(blobAddressSchema).min(1).max(MAX_ERASED_BLOBS),
    reason: reasonSchema,
  }),
  /** Null ends the policy. */
  z.strictObject({
    ...inMotion,
    type: z.literal("set-retention"),
    days: retentionDaysSchema.nullable(),
    reason: reasonSchema,
  }),
  z.strictObject({
    ...inMotion,
    type: z.literal("place-legal-hold"),
    scope: legalHoldScopeSchema,
    reason: reasonSchema,
  }),
  z.strictObject({ ...inMotion, type: z.literal("release-legal-hold"), hold: idSchema, reason: reasonSchema }),
  waiverScopeSchema.extend({
    ...inMotion,
    type: z.literal("waive"),
    uses: z.int().min(1).max(ANY_NUMBER_OF_USES),
    expiresAt: timeSchema,
    /** The case that it was made from, which takes the first use if it is still held. */
    case: idSchema.nullable(),
    reason: reasonSchema,
  }),
  /** A Tier 2 directive. */
  z.strictObject({
    ...inMotion,
    type: z.literal("permit"),
    role: nameSchema,
    tool: nameSchema,
    target,
    run: idSchema.nullable(),
    expiresAt: timeSchema,
    reason: reasonSchema,
  }),
  z.strictObject({
    ...inMotion,
    type: z.literal("amend"),
    pack: nameSchema,
    /** The hash of the pack that this replaces, so that a stale amendment cannot undo a newer one. */
    base: hashSchema.nullable(),
    /** Null removes the pack. */
    source: z.string().max(MAX_PACK_CHARS).nullable(),
  }),
  z.strictObject({
    ...inMotion,
    type: z.literal("create-agent-key"),
    /** The key itself is made by the signer and never sent. */
    hash: hashSchema,
    role: nameSchema,
    label: nameSchema,
    untrusted: z.boolean(),
    workspace: z.string().min(1).max(4096).nullable(),
    /** Whose own agent it is. With none it is shared, and its signer answers for it. */
    owner: idSchema.optional(),
  }),
]);
export type MotionStatement = z.infer<typeof motionStatementSchema>;
export type MotionOf<T extends MotionStatement["type"]> = Extract<MotionStatement, { type: T }>;

/** Signed by the invitation code, or hashed into a provider's token. Either thereby vouches for the new key. */
export const enrolStatementSchema = z.strictObject({
  ...common,
  type: z.literal("enrol"),
  name: nameSchema,
  key: publicKeySchema,
  label: nameSchema,
});
export type EnrolStatement = z.infer<typeof enrolStatementSchema>;

export const signInStatementSchema = z.strictObject({ ...inMotion, type: z.literal("sign-in"), time: timeSchema });
export type SignInStatement = z.infer<typeof signInStatementSchema>;

/** A remark on a case, which changes nothing about it. */
export const noteStatementSchema = z.strictObject({
  ...inMotion,
  type: z.literal("note"),
  case: idSchema,
  text: z.string().max(MAX_NOTE_CHARS).regex(/\S/, "A note needs some text."),
});
export type NoteStatement = z.infer<typeof noteStatementSchema>;

/** Ends a waiting motion: its maker withdraws it, or someone who could have signed it declines it. */
export const endStatementSchema = z.strictObject({
  ...common,
  type: z.enum(["withdraw", "decline"]),
  motion: hashSchema,
  reason: reasonSchema,
});
export type EndStatement = z.infer<typeof endStatementSchema>;

export type Statement =
  CaseStatement | NoteStatement | MotionStatement | EndStatement | EnrolStatement | SignInStatement;

/** A waiver or a permit is named after its motion, so the name is known before the motion is carried. */
export function grantIdOf(kind: "waiver" | "permit", motion: string): string {
  return `${kind}_${motion.slice(0, 20)}`;
}

export const signatureSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("ed25519"), publicKey: ed25519PublicSchema, signature: base64UrlSchema }),
  z.strictObject({
    kind: z.literal("passkey"),
    credentialId: base64UrlSchema,
    authenticatorData: base64UrlSchema,
    clientDataJSON: base64UrlSchema,
    signature: base64UrlSchema,
  }),
]);
export type Signature = z.infer<typeof signatureSchema>;

export type Signed<S extends Statement = Statement> = { statement: S; signature: Signature };

const cell = z.string().max(2000);

/** A row of agentteams' `security-waivers.log.csv`, in the order of its columns. */
export const waiverRowSchema = z.strictObject({
  timestamp: cell,
  waiver_id: cell,
  action_reviewed: cell,
  expires_at: cell,
  max_uses: cell,
  uses: cell,
  approver: cell,
  ticket_id: cell,
  reason_code: cell,
  conditions_verified: cell,
  signature: cell,
});
export type WaiverRow = z.output<typeof waiverRowSchema>;
