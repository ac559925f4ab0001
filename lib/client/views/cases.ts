import { z } from "zod";
import { hashSchema, jsonObjectSchema, jsonSchema, timeSchema } from "@/lib/base/schemas";
import { accountSchema } from "@/lib/schema/account";
import { actionSchema, riskSchema, toolKindSchema } from "@/lib/schema/action";
import { backgroundSchema } from "@/lib/schema/background";
import { diffSchema } from "@/lib/schema/change";
import {
  capabilityStateSchema,
  decidedStatusSchema,
  decisionSchema,
  findingSchema,
  statusSchema,
  verdictSchema,
} from "@/lib/schema/decision";
import { effectSchema } from "@/lib/schema/effect";
import { evidenceSchema } from "@/lib/schema/evidence";
import { hearingSchema, seatSchema } from "@/lib/schema/hearing";
import { tracedTargetSchema } from "@/lib/schema/origin";
import { caseStateSchema } from "@/lib/schema/case-state";
import { briefFileView, changeReportView, changesSummaryView } from "./changes";
import { blobOf, entryView } from "./ledger";
import { personRef, signedBy, whoseShape } from "./people";
import { askedView } from "./runs";

export const caseSummaryView = z.object({
  id: z.string(),
  url: z.string(),
  time: timeSchema,
  run: z.string(),
  ...whoseShape,
  role: z.string(),
  tool: z.string(),
  kind: toolKindSchema.nullable(),
  risk: riskSchema,
  status: statusSchema,
  verdict: verdictSchema,
  /** How it stands, for people to read. */
  state: caseStateSchema,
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
  /** How many people must sign, and who has. `void` says why a signature does not count. */
  approvals: z.int(),
  signatures: z.array(signedBy.extend({ void: z.string().optional() })),
  /** How many of its `approvals` it has. */
  signed: z.int(),
  /** The groups that a pack sends it to. */
  groups: z.array(z.string()),
  /** When it escalated or, unless it is settled first, will, and to which groups. */
  escalations: z.array(z.object({ at: timeSchema, to: z.array(z.string()), done: z.boolean() })),
  /** While it is held: whose signatures it still lacks, in words. */
  waitsFor: z.string().nullable(),
  /** When the hold, the uncollected approval or the capability lapses. */
  expiresAt: timeSchema.nullable(),
  capabilityState: capabilityStateSchema.nullable(),
  /** Why a hold was rejected, expired or was halted, or a capability was revoked. */
  closed: z.object({ reason: z.string(), time: timeSchema, by: personRef.nullable() }).nullable(),
  /** The case that a person corrected to make this one, and the case that a correction of this one made. */
  corrects: z.string().optional(),
  correctedAs: z.string().optional(),
  /** Its caller can run a corrected action. Any other is told of it, and may propose it. */
  correctable: z.boolean().optional(),
  /** Made by the scripted demo agent. */
  demo: z.boolean(),
  /** What really changed in files. Missing where nothing watched them. */
  changes: changesSummaryView.optional(),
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

/** A case that removed or replaced unsaved work. `files` are the first of its `count` losses. */
export const lossView = z.object({
  case: caseSummaryView,
  time: timeSchema,
  workspace: z.string().nullable(),
  count: z.int(),
  files: z.array(briefFileView),
});
export type LossView = z.infer<typeof lossView>;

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

/** What a person wants in place of a rejected call. */
const correctionView = z.object({
  /** The corrected action's own case. */
  case: z.string(),
  url: z.string(),
  /** The arguments that changed, with their new values. The others stay as they were sent. */
  args: jsonObjectSchema,
  /** The same arguments as they were recorded. A credential's marker here shows what one in `args` stands for. */
  was: jsonObjectSchema,
});
export type CorrectionView = z.infer<typeof correctionView>;

/** What the gate makes of a correction. Nothing has been recorded. */
export const trialView = z.object({ action: actionSchema, decision: decisionSchema });
export type TrialView = z.infer<typeof trialView>;

export const caseView = caseSummaryView.extend({
  findings: z.array(findingSchema),
  /** What the call would do. A hold's `about` points into this list. Missing where an earlier core decided. */
  effects: z.array(effectSchema).optional(),
  diff: diffSchema,
  conditions: z.array(z.string()),
  targets: z.array(tracedTargetSchema),
  /** The court's four seats, once they have sat. */
  panel: z.array(seatSchema).optional(),
  /** For the case's own agent, while the case is allowed and unspent. */
  capability: z.string().optional(),
  /** True on the one answer to a proposal whose commit spent the capability. Only then may the tool run. */
  redeemed: z.boolean().optional(),
  /** On a case that was rejected in favour of other arguments. */
  correction: correctionView.optional(),
});
export type CaseView = z.infer<typeof caseView>;

/** As much of a case as an agent acts on. An installed SDK checks no more, so a later server may vary the rest. */
export const caseOutcomeView = caseView
  .pick({ id: true, url: true, tool: true, says: true, status: true, approvals: true, closed: true })
  .extend({
    capability: caseView.shape.capability,
    capabilityState: caseView.shape.capabilityState,
    court: caseView.shape.court,
    state: z.object({ name: z.string() }).optional(),
    correction: caseView.shape.correction,
    findings: z.array(findingSchema.omit({ scope: true })),
  });
export type CaseOutcomeView = z.infer<typeof caseOutcomeView>;

/** All that a signer or an auditor needs. The blobs hash to what a signature covers. */
export const caseFileView = z.object({
  case: caseSummaryView,
  ledger: z.string(),
  /** The workspace of its run. */
  workspace: z.string().nullable().optional(),
  /** What the agent's side said of it. Nothing checks this, and no signature covers it. */
  account: accountSchema.optional(),
  /** The run's first instruction, and the latest before this case if that is another. */
  asked: z.array(askedView).optional(),
  /** The reader’s signature would help now. After an escalation, that can be a second one of theirs. */
  awaitsReader: z.boolean(),
  /** Why the reader cannot approve, reject or waive it. Null where they can. */
  barred: z.record(z.enum(["approve", "reject", "waive"]), z.string().nullable()),
  action: z.object({ hash: hashSchema, salt: z.string() }),
  evidence: blobOf(evidenceSchema),
  decision: blobOf(decisionSchema),
  /** The one blob of a case that was redeemed as it was decided. The two above are then its parts, under its salt. */
  call: blobOf(jsonSchema).optional(),
  /**
   * The hashes of the blobs that hold more than the reader sees. Such evidence comes without its `reads`, such a decision
   * without what other cases put into it, both without their salt, and such a background or `call` not at all.
   */
  withheld: z.object({ evidence: hashSchema, decision: hashSchema, background: hashSchema }).partial().optional(),
  /** What the court saw beyond the evidence. */
  background: blobOf(backgroundSchema).nullable(),
  /** Oldest first. An approval covers the last binding one. The others failed, or are second opinions. */
  hearings: z.array(z.object({ seq: z.int(), time: timeSchema, binding: z.boolean(), hearing: blobOf(hearingSchema) })),
  /** A hearing is owed or under way. */
  onDocket: z.boolean(),
  receipt: z.object({ ok: z.boolean(), result: jsonSchema }).nullable(),
  /** What really changed in files, oldest first. */
  changes: z.array(changeReportView),
  entries: z.array(entryView),
});
export type CaseFileView = z.infer<typeof caseFileView>;
