import { z } from "zod";
import { readSchema } from "@/lib/base/recorder";
import { hashSchema, jsonObjectSchema, timeSchema } from "@/lib/base/schemas";
import { actionSchema, factsSchema } from "./action";
import { fileChangeSchema, terminalsSchema } from "./change";
import { effectSchema } from "./effect";
import { answeringSchema, guessSchema } from "./guess";
import { tracedTargetSchema, trailSchema } from "./origin";
import { releaseSchema } from "./release";
import { routingShape } from "./routing";

/**
 * Raised whenever the judge may answer differently for the same effects and state, or a motion or a clearance may need
 * more than it did. See docs/compatibility.md.
 */
export const CORE_VERSION: number = 2;
/** The core of a ledger that names none. */
export const FIRST_CORE = 1;

/** An action with all that `decide` is told from outside. */
const proposalSchema = z.object({
  run: z.string(),
  now: timeSchema,
  action: actionSchema,
  facts: factsSchema,
  /** Tier 0: what the server's settings forbid. */
  forbids: z.array(z.object({ tool: z.string(), target: z.string() })).optional(),
  /** By `registry:spec`. */
  releases: z.record(z.string(), releaseSchema).optional(),
  /** A person made this action out of another case's. `proposed` are the agent's own arguments. */
  correction: z
    .object({
      case: z.string(),
      by: z.object({ id: z.string(), name: z.string() }),
      proposed: jsonObjectSchema,
      /** When the first case was held, if its escalations carry over. */
      heldSince: timeSchema.optional(),
      /** Of the demand that its maker could have met. It holds the new action where nothing else does. */
      routing: z.object(routingShape).optional(),
      /** The first case's, since this one repeats its arguments. */
      seenBy: z.array(z.string()).optional(),
    })
    .optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

const analysisSchema = z.object({
  says: z.string(),
  effects: z.array(effectSchema).min(1),
  files: z.array(fileChangeSchema),
  /** With their origins, before any permit is considered. */
  targets: z.array(tracedTargetSchema),
  /** Only for a role that may fetch links as they were read. */
  trail: trailSchema.optional(),
  /** The calls of other tools that the action makes. */
  calls: z.array(actionSchema).optional(),
  terminals: terminalsSchema.optional(),
  /** Why the effects could not be worked out. */
  failure: z.string().optional(),
  /** The judge takes this for the description of a tool that has none. */
  guess: guessSchema.optional(),
  answering: answeringSchema.optional(),
});
/** All that the judge is told of an action. `subagent` is there if the subagent's role describes the tool otherwise. */
export type Analysis = z.infer<typeof analysisSchema> & { subagent?: z.infer<typeof analysisSchema> };

export const evidenceSchema = proposalSchema.extend({
  core: z.int(),
  constitution: hashSchema,
  /** What the analysis and the judge read of the state. */
  reads: z.array(readSchema),
  /** The hash of the analyser's code and tables. The first version of the core had neither this nor `analysis`. */
  analyser: hashSchema.optional(),
  /** Its sentence and its files, whose texts can be long, are recorded once: in the decision. */
  analysis: analysisSchema.omit({ says: true, files: true }).extend({ subagent: analysisSchema.optional() }).optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** The proposal alone, out of anything that holds one. */
export function proposalIn({ run, now, action, facts, forbids, releases, correction }: Proposal): Proposal {
  return { run, now, action, facts, forbids, releases, correction };
}
