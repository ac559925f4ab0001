import { z } from "zod";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import { personKindSchema } from "@/lib/schema/person";
import { lapseCauseSchema } from "@/lib/schema/provider";

export const personRef = z.object({ id: z.string(), name: z.string() });
export const signedBy = personRef.extend({ time: timeSchema, keyKind: z.enum(["ed25519", "passkey"]) });

export const personView = personRef.extend({
  kind: personKindSchema,
  groups: z.array(z.string()),
  time: timeSchema,
  removed: z.boolean(),
  /** They joined by single sign-on. */
  sso: z.boolean(),
  lapsed: lapseCauseSchema.optional(),
  keys: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(["ed25519", "passkey"]),
      label: z.string(),
      fingerprint: hashSchema,
      credentialId: z.string().nullable(),
      time: timeSchema,
      revoked: z.boolean(),
    }),
  ),
});
export type PersonView = z.infer<typeof personView>;

export const sessionView = z.object({
  person: personView,
  /** The id of the key that signed in. */
  key: z.string(),
  /** False for a person who is refused what draws on the whole ledger. */
  seesEverything: z.boolean(),
  /** A bearer token, for a caller that asked for no cookie. */
  token: z.string().optional(),
});
export type SessionView = z.infer<typeof sessionView>;

export const invitationView = z.object({
  as: personKindSchema,
  groups: z.array(z.string()).optional(),
  /** Set when the code adds a key to someone who is already enrolled. */
  person: personRef.nullable(),
  /** Empty for the setup code. */
  by: z.array(personRef),
  expiresAt: timeSchema.nullable(),
});
export type InvitationView = z.infer<typeof invitationView>;

/** Whose a run or a case is. */
export const whoseShape = {
  /** The id of the agent key, and its label. */
  agent: z.string(),
  agentLabel: z.string(),
  owner: personRef,
  /** The name of the workspace's folder. */
  project: z.string().nullable(),
};
export type Whose = z.infer<z.ZodObject<typeof whoseShape>>;

export const agentView = z.object({
  id: z.string(),
  role: z.string(),
  label: z.string(),
  owner: personRef,
  /** Its owner only answers for it. It belongs to no team. */
  shared: z.boolean(),
  untrusted: z.boolean(),
  workspace: z.string().nullable(),
  demo: z.boolean(),
  time: timeSchema,
  revoked: z.boolean(),
});
export type AgentView = z.infer<typeof agentView>;
