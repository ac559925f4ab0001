import { z } from "zod";
import { demandSchema } from "@/lib/court/hearing";
import { hashSchema, jsonObjectSchema } from "@/lib/encoding/schemas";
import { tracedTargetSchema } from "@/lib/origin/origin";
import { diffSchema } from "@/lib/world/change";
import { riskSchema, toolKindSchema } from "./action";
import { haltScopeSchema } from "./halt";

/** From the least restrictive to the most. */
export const effectSchema = z.enum(["note", "hold", "deny", "halt"]);
export type Effect = z.infer<typeof effectSchema>;

export function strictest(effects: readonly Effect[]): Effect {
  return effectSchema.options.findLast((effect) => effects.includes(effect)) ?? "note";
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
  effect: effectSchema,
  message: z.string(),
  evidence: jsonObjectSchema.optional(),
  /** On a hold: how many people must sign, if more than one. */
  approvals: z.int().optional(),
  /** On a hold: what approvers must verify, and attest to in what they sign. */
  condition: z.string().optional(),
  /** On a halt that this action brings about: what it stops. A halt that already stands has none. */
  scope: haltScopeSchema.optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const decisionSchema = z.object({
  status: decidedStatusSchema,
  verdict: verdictSchema,
  /** The action as a sentence. */
  says: z.string(),
  /** The pack that describes the tool, and the tool's kind. Null for a tool that none describes. */
  pack: z.string().nullable(),
  kind: toolKindSchema.nullable(),
  risk: riskSchema,
  /** The most restrictive first. */
  findings: z.array(findingSchema),
  diff: diffSchema,
  targets: z.array(tracedTargetSchema),
  /** False for a role that is only observed. Its verdict and findings are true, and its status is `allowed`. */
  enforced: z.boolean(),
  /** Only passkeys may sign. */
  passkeys: z.boolean(),
  /** Set when the court must hear the case. `justifiedBy` is the argument that holds the agent's own reason. */
  court: demandSchema.extend({ justifiedBy: z.string().nullable() }).nullable(),
  approvals: z.int(),
  conditions: z.array(z.string()),
  /** The same for the same action in the same run: how a retry, or an action already rejected, is known. */
  digest: hashSchema,
});
export type Decision = z.infer<typeof decisionSchema>;
