import { z } from "zod";
import { decidedStatusSchema } from "@/lib/core/decision";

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
