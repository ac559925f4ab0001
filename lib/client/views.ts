import { z } from "zod";
import { riskSchema, toolKindSchema } from "@/lib/core/action";
import {
  capabilityStateSchema,
  decidedStatusSchema,
  decisionSchema,
  effectSchema,
  findingSchema,
  statusSchema,
  verdictSchema,
} from "@/lib/core/decision";
import { evidenceSchema } from "@/lib/core/evidence";
import { haltScopeSchema } from "@/lib/core/halt";
import { backgroundSchema } from "@/lib/court/dossier";
import { hearingSchema, seatSchema } from "@/lib/court/hearing";
import { hashSchema, jsonSchema, timeSchema } from "@/lib/encoding/schemas";
import { entrySchema } from "@/lib/ledger/entry";
import { directiveSchema, passageSchema, tracedTargetSchema } from "@/lib/origin/origin";
import { personKindSchema } from "@/lib/people/kind";
import { motionStatementSchema } from "@/lib/people/statement";
import { diffSchema } from "@/lib/world/change";

// What the API answers with.

const personRef = z.object({ id: z.string(), name: z.string() });
const signedBy = personRef.extend({ time: timeSchema, keyKind: z.enum(["ed25519", "passkey"]) });
export type SignedBy = z.infer<typeof signedBy>;

export const instanceView = z.object({
  /** The name that statements and checkpoints carry. */
  ledger: z.string(),
  now: timeSchema,
  publicUrl: z.string(),
  needsSetup: z.boolean(),
});
export type InstanceView = z.infer<typeof instanceView>;

export const caseSummaryView = z.object({
  id: z.string(),
  url: z.string(),
  time: timeSchema,
  run: z.string(),
  role: z.string(),
  tool: z.string(),
  kind: toolKindSchema.nullable(),
  risk: riskSchema,
  status: statusSchema,
  verdict: verdictSchema,
  /** False when its role was only observed. `deserved` is the status that the findings came to. */
  enforced: z.boolean(),
  deserved: decidedStatusSchema,
  /** The ids of the waivers that cleared it. */
  waivers: z.array(z.string()),
  says: z.string(),
  /** The message of the most restrictive finding. */
  because: z.string().nullable(),
  rules: z.array(z.string()),
  /** Null if it does not go to court. `failed`: its hearing cannot be signed. `unheard`: it ended first. */
  court: z
    .object({ state: z.enum(["waiting", "failed", "heard", "unheard"]), objections: z.int(), upheld: z.int() })
    .nullable(),
  /** How many people must sign, and who has. */
  approvals: z.int(),
  signatures: z.array(signedBy),
  /** When the hold, the uncollected approval or the capability lapses. */
  expiresAt: timeSchema.nullable(),
  capabilityState: capabilityStateSchema.nullable(),
  /** Why a hold was rejected, expired or was halted, or a capability was revoked. */
  closed: z.object({ reason: z.string(), time: timeSchema, by: personRef.nullable() }).nullable(),
  /** Made by the scripted demo agent. */
  demo: z.boolean(),
});
export type CaseSummaryView = z.infer<typeof caseSummaryView>;

export const foundCaseView = caseSummaryView.extend({
  /** The entry that decided it. */
  seq: z.int(),
  destructive: z.boolean(),
  /** Each waiver that cleared it, with its signers or, for the weaker kind, whoever imported it. */
  waivedBy: z.array(z.object({ id: z.string(), kind: z.enum(["signed", "hmac"]), by: z.array(personRef) })),
  /** Of its capability. `endedAt` is when the receipt, the revocation or the lapse was recorded. */
  lifecycle: z
    .object({
      issuedAt: timeSchema,
      expiresAt: timeSchema,
      redeemedAt: timeSchema.nullable(),
      endedAt: timeSchema.nullable(),
    })
    .nullable(),
});
export type FoundCase = z.infer<typeof foundCaseView>;

/** Cases in a span of time, by their present status. `estimated` counts are scaled up from its newest cases. */
export const barView = z.object({
  from: timeSchema,
  to: timeSchema,
  allowed: z.int(),
  held: z.int(),
  refused: z.int(),
  estimated: z.boolean(),
});
export type Bar = z.infer<typeof barView>;

export const caseView = caseSummaryView.extend({
  findings: z.array(findingSchema),
  diff: diffSchema,
  conditions: z.array(z.string()),
  targets: z.array(tracedTargetSchema),
  /** The court's four seats, once they have sat. */
  panel: z.array(seatSchema).optional(),
  /** For the case's own agent, while the case is allowed and unspent. */
  capability: z.string().optional(),
  /** True on the one answer to a proposal whose commit spent the capability. Only then may the tool run. */
  redeemed: z.boolean().optional(),
});
export type CaseView = z.infer<typeof caseView>;

export const entryView = z.object({ hash: hashSchema, entry: entrySchema });
export type EntryView = z.infer<typeof entryView>;

const blobOf = <T extends z.ZodType>(value: T): z.ZodObject<{ salt: z.ZodString; value: T }> =>
  z.object({ salt: z.string(), value });

/** All that a signer or an auditor needs. The blobs hash to what a signature covers. */
export const caseFileView = z.object({
  case: caseSummaryView,
  ledger: z.string(),
  action: z.object({ hash: hashSchema, salt: z.string() }),
  evidence: blobOf(evidenceSchema),
  decision: blobOf(decisionSchema),
  /** What the court saw beyond the evidence. */
  background: blobOf(backgroundSchema).nullable(),
  /** Oldest first. An approval covers the last binding one. The others failed, or are second opinions. */
  hearings: z.array(z.object({ seq: z.int(), time: timeSchema, binding: z.boolean(), hearing: blobOf(hearingSchema) })),
  /** A hearing is owed or under way. */
  onDocket: z.boolean(),
  receipt: z.object({ ok: z.boolean(), result: jsonSchema }).nullable(),
  entries: z.array(entryView),
});
export type CaseFileView = z.infer<typeof caseFileView>;

export const entryDetailView = entryView.extend({
  /** By the names under `entry.blobs`. */
  blobs: z.record(z.string(), blobOf(jsonSchema)),
  /** The names of those that were erased. */
  erased: z.array(z.string()),
  /** The entry's Merkle path to the root of this checkpoint. */
  proof: z.array(hashSchema),
  checkpoint: z.string(),
});
export type EntryDetailView = z.infer<typeof entryDetailView>;

export const checkpointView = z.object({ size: z.int(), root: hashSchema, time: timeSchema, note: z.string() });
export type CheckpointView = z.infer<typeof checkpointView>;

export const runView = z.object({
  id: z.string(),
  role: z.string(),
  agent: z.string(),
  via: z.enum(["api", "gateway", "hook", "hosted"]),
  cwd: z.string().nullable(),
  time: timeSchema,
  /** True once an erasure has ended it. */
  erased: z.boolean().optional(),
});
export type RunView = z.infer<typeof runView>;

/** What a gateway needs to know of its role: the tools, and which of their arguments are paths. */
export const manifestView = z.object({
  /** The hash of the constitution that this was read from. */
  constitution: hashSchema,
  role: z.string(),
  /** Tool names; `*` stands for any run of characters. */
  grants: z.array(z.string()),
  /** Tools that the grants match and the role may not use. */
  except: z.array(z.string()),
  tools: z.array(
    z.object({
      name: z.string(),
      kind: toolKindSchema,
      /** The arguments that hold a shell command, and the folder in which it starts. */
      shell: z.string().optional(),
      workdir: z.string().optional(),
      /** The arguments that may hold a patch. */
      patch: z.array(z.string()).optional(),
      /** Each argument holds a path or a list of them. The file's text is wanted only where `changes` is true. */
      paths: z.array(z.object({ arg: z.string(), changes: z.boolean() })),
    }),
  ),
});
export type ManifestView = z.infer<typeof manifestView>;

export const haltView = z.object({
  id: z.string(),
  scope: haltScopeSchema,
  reason: z.string(),
  time: timeSchema,
  /** A person issued it, or a case brought it about. */
  by: personRef.nullable(),
  case: z.string().nullable(),
  /** For a halt that read content brought about. Retracting it clears these passages for the run's role. */
  steering: z.object({ run: z.string(), passages: z.array(passageSchema) }).nullable(),
  retracted: z.object({ reason: z.string(), time: timeSchema, by: z.array(personRef) }).nullable(),
});
export type HaltView = z.infer<typeof haltView>;

export const personView = personRef.extend({
  kind: personKindSchema,
  time: timeSchema,
  removed: z.boolean(),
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
  /** A bearer token, for a caller that asked for no cookie. */
  token: z.string().optional(),
});
export type SessionView = z.infer<typeof sessionView>;

export const invitationView = z.object({
  as: personKindSchema,
  /** Set when the code adds a key to someone who is already enrolled. */
  person: personRef.nullable(),
  /** Empty for the setup code. */
  by: z.array(personRef),
  expiresAt: timeSchema.nullable(),
});
export type InvitationView = z.infer<typeof invitationView>;

export const agentView = z.object({
  id: z.string(),
  role: z.string(),
  label: z.string(),
  untrusted: z.boolean(),
  workspace: z.string().nullable(),
  demo: z.boolean(),
  time: timeSchema,
  revoked: z.boolean(),
});
export type AgentView = z.infer<typeof agentView>;

export const amendmentView = z.object({
  pack: z.string(),
  base: hashSchema.nullable(),
  /** If any change may loosen, the amendment waits for the governance quorum. */
  loosens: z.boolean(),
  changes: z.array(z.object({ loosens: z.boolean(), says: z.string() })),
});
export type AmendmentView = z.infer<typeof amendmentView>;

/** A signed act of governance. It is carried once enough of the right people have signed the same statement. */
export const motionView = z.object({
  id: hashSchema,
  statement: motionStatementSchema,
  says: z.string(),
  status: z.enum(["pending", "carried"]),
  time: timeSchema,
  signatures: z.array(signedBy),
  /** How many more signatures it needs: of approvers for a waiver, otherwise of security officers. Owners count as both. */
  missing: z.int(),
});
export type MotionView = z.infer<typeof motionView>;

export const constitutionView = z.object({
  hash: hashSchema,
  /** How many amendments led to it. */
  revision: z.int(),
  /** What the host forbids. The hash does not cover it. */
  forbids: z.array(directiveSchema),
  packs: z.array(
    z.object({
      name: z.string(),
      hash: hashSchema,
      source: z.string(),
      about: z.string().nullable(),
      rules: z.array(
        z.object({
          id: z.string(),
          /** Null for every tool, or every role. */
          tools: z.array(z.string()).nullable(),
          roles: z.array(z.string()).nullable(),
          when: z.string(),
          then: effectSchema,
          approvals: z.int(),
          because: z.string(),
        }),
      ),
      invariants: z.array(z.object({ id: z.string(), must: z.string(), because: z.string() })),
      court: z.object({ hears: z.array(z.string()), providers: z.int(), fallback: z.boolean() }),
      /** The least effect that it gives to a sentinel rule. */
      raises: z.array(z.object({ rule: z.string(), effect: effectSchema })),
      directives: z.array(directiveSchema),
      facts: z.array(z.object({ tool: z.string(), field: z.string() })),
      /** The tools that its world learns from, the most trusted first. */
      sources: z.array(z.string()),
    }),
  ),
  roles: z.array(
    z.object({
      name: z.string(),
      pack: z.string(),
      grants: z.array(z.string()),
      except: z.array(z.string()),
      scope: z.array(z.string()).nullable(),
      mode: z.enum(["enforce", "observe"]),
      directives: z.array(directiveSchema),
      /** The tools that its packs describe, granted or not. */
      described: z.array(z.object({ name: z.string(), kind: toolKindSchema })),
    }),
  ),
});
export type ConstitutionView = z.infer<typeof constitutionView>;

export const waiverView = z.object({
  id: z.string(),
  /** `hmac` is the weaker kind: anyone who holds the shared key can make one. */
  kind: z.enum(["signed", "hmac"]),
  /** Its scope in words. */
  says: z.string(),
  reason: z.string(),
  /** The signers or, for the weaker kind, whoever imported it. */
  by: z.array(personRef),
  status: z.enum(["live", "spent", "expired", "revoked"]),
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
