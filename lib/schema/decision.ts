import { z } from "zod";
import { hashSchema, jsonObjectSchema } from "@/lib/base/schemas";
import { riskSchema, toolKindSchema } from "./action";
import { diffSchema, type FileChange } from "./change";
import { effectSchema, WHOLE_CALL, type Effect } from "./effect";
import { haltScopeSchema } from "./halt";
import { demandSchema } from "./hearing";
import { tracedTargetSchema } from "./origin";
import { routesOf, routingShape, type Route } from "./routing";

/** From the least restrictive to the most. */
export const consequenceSchema = z.enum(["note", "hold", "deny", "halt"]);
export type Consequence = z.infer<typeof consequenceSchema>;

export function strictest(all: readonly Consequence[]): Consequence {
  return consequenceSchema.options.findLast((one) => all.includes(one)) ?? "note";
}

export const verdictSchema = z.enum(["PASS", "CONDITIONAL_PASS", "HALT"]);
export type Verdict = z.infer<typeof verdictSchema>;

export const decidedStatusSchema = z.enum(["allowed", "held", "denied", "halted"]);
export const statusSchema = z.enum([...decidedStatusSchema.options, "rejected", "expired"]);
export type Status = z.infer<typeof statusSchema>;

export const capabilityStateSchema = z.enum([
  "issued",
  "redeemed",
  "completed",
  "failed",
  "unknown",
  "expired",
  "revoked",
]);
export type CapabilityState = z.infer<typeof capabilityStateSchema>;

export const findingSchema = z.object({
  rule: z.string(),
  /** The API calls a finding's consequence its `effect`. */
  effect: consequenceSchema,
  message: z.string(),
  /** On a hold: the places in `effects` of those that it holds. */
  about: z.array(z.int()).optional(),
  evidence: jsonObjectSchema.optional(),
  /** On a hold: how many people must sign, if more than one. */
  approvals: z.int().optional(),
  /** On a hold: what approvers must verify, and attest to in what they sign. */
  condition: z.string().optional(),
  /** On a hold: who may clear it. */
  ...routingShape,
  /** Which groups may see the case, where its rule says. */
  seenBy: z.array(z.string()).optional(),
  /** On a halt that this action brings about: what it stops. A halt that already stands has none. */
  scope: haltScopeSchema.optional(),
  /** With a scope that stops only values: the one that this finding is about. */
  value: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** Approving it also lets later calls of its tool pass this rule, to the same addresses. */
export const isLasting = ({ evidence }: Finding): boolean => evidence?.lasting === true;
export const LASTING_APPROVAL =
  "Later calls of this tool then pass too, unless they reach a new address or another rule holds them.";

export const decisionSchema = z.object({
  status: decidedStatusSchema,
  verdict: verdictSchema,
  /** The action as a sentence. */
  says: z.string(),
  /** The pack that describes the tool, and the tool's kind. With no pack, the kind is a guess, or null. */
  pack: z.string().nullable(),
  kind: toolKindSchema.nullable(),
  risk: riskSchema,
  /** The most restrictive first. */
  findings: z.array(findingSchema),
  /** Missing where the first version of the core decided. */
  effects: z.array(effectSchema).optional(),
  diff: diffSchema,
  targets: z.array(tracedTargetSchema),
  /** False for a role that is only observed. Its verdict and findings are true, and its status is `allowed`. */
  enforced: z.boolean(),
  /** Only passkeys may sign. */
  passkeys: z.boolean(),
  /** Set when the court must hear the case. `justifiedBy` is the argument that holds the agent's own reason. */
  court: demandSchema.extend({ justifiedBy: z.string().nullable() }).nullable(),
  /** Which groups may see the case, where its rules or its role say. */
  seenBy: z.array(z.string()).optional(),
  approvals: z.int(),
  conditions: z.array(z.string()),
  /** The same for the same action in the same run: how a retry, or an action already rejected, is known. */
  digest: hashSchema,
});
export type Decision = z.infer<typeof decisionSchema>;

/** Who must sign a held case, where a pack says. Like `isDestructive`, it goes into the case's header. */
export const routesFor = ({ status, findings }: Decision): Route[] | undefined =>
  status === "held" ? routesOf(findings.filter(({ effect }) => effect === "hold")) : undefined;

/** A file that the run did not make is deleted, or replaced whole. */
export const losesFile = ({ op, own, existed }: FileChange): boolean =>
  !own && (op === "delete" ? existed !== false : op === "write" && existed === true);

/** The answer goes into the case's header, so that a search and a verifier agree without its blobs. */
export function isDestructive({ kind, findings, diff }: Decision): boolean {
  return kind === "destroy" || findings.some(({ rule }) => rule === "S-4") || diff.files.some(losesFile);
}

export const consequentialKindSchema = z.enum(["destroy", "send"]);
export type ConsequentialKind = z.infer<typeof consequentialKindSchema>;

const IS_OF_KIND: Record<ConsequentialKind, (effect: Effect, index: number) => boolean> = {
  destroy: ({ kind, reach }) => kind === "destroy" && reach !== "run",
  // A push or a deployment writes outside. So does nearly every tool that writes, which is why the whole call is left out.
  send: ({ kind, reach }, index) =>
    kind === "send"
      ? reach === "outside" || reach === "project"
      : kind === "write" && reach === "outside" && index !== WHOLE_CALL,
};

/**
 * Whether it destroys what is not the run's own, and whether it sends beyond the machine. This goes into the case's
 * header, so it is still known once the text is erased. It is left out where neither the effects nor the tool do either.
 */
export function kindsDoneBy({ kind, effects }: Decision): ConsequentialKind[] | undefined {
  const done = consequentialKindSchema.options.filter((one) => effects?.some(IS_OF_KIND[one]));
  return effects && (done.length > 0 || kind === "destroy" || kind === "send") ? done : undefined;
}

/** Ids of the core's own findings, which no pack may pass itself off as. */
export const RESERVED_ID = /^([CS]-\d+|world|rejected|pin|court)$/i;

const decisionSummarySchema = z.object({
  status: decidedStatusSchema,
  approvals: z.int(),
  rules: z.array(z.string()),
  /** Set when the court would hear it. What the court would say is not foretold. */
  court: z.literal(true).optional(),
});
export type DecisionSummary = z.infer<typeof decisionSummarySchema>;

/** A past case that a draft would judge otherwise. */
export const changedCaseSchema = z.object({
  case: z.string(),
  time: z.string(),
  role: z.string(),
  says: z.string(),
  from: decisionSummarySchema,
  to: decisionSummarySchema,
});
export type ChangedCase = z.infer<typeof changedCaseSchema>;

// The core's two words on the court: which cases it hears, and what a hearing comes to.

/** The rule id of the court's findings. No waiver lifts it. */
export const COURT = "court";

export const PIN_RULE = "pin";
