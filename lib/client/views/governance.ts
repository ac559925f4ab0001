import { z } from "zod";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import { haltScopeSchema } from "@/lib/schema/halt";
import { passageSchema } from "@/lib/schema/origin";
import { motionStatementSchema } from "@/lib/schema/statement";
import { personRef, signedBy } from "./people";

export const haltView = z.object({
  id: z.string(),
  scope: haltScopeSchema,
  /** Whose work it stops and why, and what exactly it stops, in words. */
  title: z.string(),
  stops: z.string(),
  reason: z.string(),
  time: timeSchema,
  /** A person issued it, or a case brought it about. */
  by: personRef.nullable(),
  case: z.string().nullable(),
  /** For a halt that read content brought about. Retracting it clears these passages for the run's role. */
  steering: z.object({ run: z.string(), passages: z.array(passageSchema) }).nullable(),
  /** For a halt that stops only values: the credentials' markers and the machine details. */
  values: z.array(z.string()).optional(),
  /** The id of the agent's owner, where their signature alone retracts it. */
  retractsAlone: z.string().nullable(),
  /** Other halts that stand over the same work, and so stop it whether or not this one is retracted. */
  others: z.array(z.object({ id: z.string(), title: z.string() })),
  retracted: z
    .object({ reason: z.string(), time: timeSchema, by: z.array(personRef), alone: z.literal(true).optional() })
    .nullable(),
});
export type HaltView = z.infer<typeof haltView>;

/** A signed act of governance. It is carried once enough of the right people have signed the same act. */
export const motionView = z.object({
  id: hashSchema,
  statement: motionStatementSchema,
  says: z.string(),
  status: z.enum(["pending", "carried"]),
  time: timeSchema,
  /** With a `reason` where the signer gave one of their own. */
  signatures: z.array(signedBy.extend({ reason: z.string().optional() })),
  /** How many more signatures it needs: of approvers for a waiver, otherwise of security officers. Owners count as both. */
  missing: z.int(),
});
export type MotionView = z.infer<typeof motionView>;

/** A motion that can no longer be carried. It is `superseded` when what it is about has changed. */
export const endedMotionView = motionView.omit({ missing: true }).extend({
  status: z.enum(["superseded", "lapsed", "withdrawn", "declined"]),
  why: z.string(),
});
export type EndedMotionView = z.infer<typeof endedMotionView>;

export const waiverView = z.object({
  id: z.string(),
  /** `hmac` is the weaker kind: anyone who holds the shared key can make one. */
  kind: z.enum(["signed", "hmac"]),
  /** Its scope in words. */
  says: z.string(),
  reason: z.string(),
  /** On the weaker kind: why it is weaker. */
  caveat: z.string().optional(),
  /** The signers or, for the weaker kind, whoever imported it. */
  by: z.array(personRef),
  status: z.enum(["live", "spent", "expired", "revoked"]),
  /** Whose signature no longer counts. One that lifts nothing without it is `revoked`, until its signer is back. */
  loss: z.string().optional(),
  /** Whether it is the reader's to revoke. */
  mayRevoke: z.boolean(),
  /** 1,000,000,000 stands for any number, and an `expiresAt` in the year 9999 for "until revoked". */
  uses: z.int(),
  used: z.int(),
  time: timeSchema,
  expiresAt: timeSchema,
});
export type WaiverView = z.infer<typeof waiverView>;

export const permitView = z.object({
  id: z.string(),
  role: z.string(),
  tool: z.string(),
  target: z.string(),
  run: z.string().nullable(),
  reason: z.string(),
  by: z.array(personRef),
  expiresAt: timeSchema,
});
export type PermitView = z.infer<typeof permitView>;
