import { z } from "zod";
import { hashSchema, jsonSchema, timeSchema } from "@/lib/encoding/schemas";
import { releaseSchema } from "@/lib/sentinel/release";
import { actionSchema, factsSchema } from "./action";

/** Raised whenever `decide` may answer differently for the same evidence. */
export const CORE_VERSION = 1;

/** An action with all that `decide` is told from outside. */
export const proposalSchema = z.object({
  run: z.string(),
  now: timeSchema,
  action: actionSchema,
  facts: factsSchema,
  /** Tier 0: what the server's settings forbid. */
  forbids: z.array(z.object({ tool: z.string(), target: z.string() })).optional(),
  /** By `registry:spec`. */
  releases: z.record(z.string(), releaseSchema).optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

/** One look at the state: a record (no `value` means that it was absent), or the keys of a scope. */
export const readSchema = z.union([
  z.object({ scope: z.string(), key: z.string(), value: jsonSchema.optional() }),
  z.object({ scope: z.string(), keys: z.array(z.string()) }),
]);
export type Read = z.infer<typeof readSchema>;

export const evidenceSchema = proposalSchema.extend({
  core: z.int(),
  constitution: hashSchema,
  reads: z.array(readSchema),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** The proposal alone, out of anything that holds one. */
export function proposalIn({ run, now, action, facts, forbids, releases }: Proposal): Proposal {
  return { run, now, action, facts, forbids, releases };
}
