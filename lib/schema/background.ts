import { z } from "zod";
import { hashSchema } from "@/lib/base/schemas";
import { toolKindSchema } from "./action";
import { statusSchema } from "./decision";

/** What can be compared of two actions. */
const profileSchema = z.object({
  /** The same for arguments that differ only in letter case, spacing, punctuation or the order of a list, except in a command. */
  wording: hashSchema,
  /** Its targets, and the paths and parts of the world that it replaces or removes. */
  reaches: z.array(z.string()),
  /** Its numbers, and the lengths of its lists. */
  measures: z.record(z.string(), z.number()),
});
export type Profile = z.infer<typeof profileSchema>;

/** An earlier case. */
const precedentSchema = z.object({
  case: z.string(),
  time: z.string(),
  tool: z.string(),
  kind: toolKindSchema.nullable(),
  says: z.string(),
  status: statusSchema,
  ran: z.boolean(),
  /** Who refused it, and why. */
  refusal: z.object({ by: z.enum(["person", "court", "rules"]), reason: z.string() }).nullable(),
  /** Null for a case too large to read again. */
  profile: profileSchema.nullable(),
});
export type Precedent = z.infer<typeof precedentSchema>;

/** What the court sees beyond the case itself. Lists run from the oldest. */
export const backgroundSchema = z.object({
  /** The agent's own reason for the action. */
  justification: z.string().nullable(),
  instructions: z.array(z.string()),
  readings: z.array(z.object({ source: z.string(), text: z.string() })),
  /** This run's cases. */
  earlier: z.array(precedentSchema),
  /** This role's uses of this tool, in any run. */
  history: z.array(precedentSchema),
});
export type Background = z.infer<typeof backgroundSchema>;
