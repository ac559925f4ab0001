import { z } from "zod";
import { figureSchema } from "@/lib/schema/records/figures";
import { waiverScopeSchema } from "@/lib/schema/statement";

export const figuresView = z.object({
  counts: z.record(figureSchema, z.int()),
  /** Null where there was no call. */
  questionsPerHundred: z.number().nullable(),
  /** The median over the answered questions, from the call to its answer. */
  answerMs: z.number().nullable(),
});
export type FiguresView = z.infer<typeof figuresView>;

export const interruptionView = z.object({
  operation: z.string(),
  questions: z.int(),
  approved: z.int(),
  rejected: z.int(),
  answerMs: z.number().nullable(),
  /** The newest question, with the rules that held it. */
  latest: z.object({ id: z.string(), says: z.string(), rules: z.array(z.string()) }),
});
export type InterruptionView = z.infer<typeof interruptionView>;

const triedView = z.object({
  says: z.string(),
  /** What makes it risky. */
  why: z.string(),
  /** `unguarded` passes today already. */
  outcome: z.enum(["stopped", "unguarded", "let-through"]),
});
export type TriedView = z.infer<typeof triedView>;

export const suggestionView = z.object({
  change: z.discriminatedUnion("type", [
    z.object({ type: z.literal("waiver"), scope: waiverScopeSchema }),
    z.object({ type: z.literal("pack"), pack: z.string(), rule: z.string(), when: z.string(), source: z.string() }),
  ]),
  /** Of the questions that were judged again, those that it would have spared. */
  spares: z.int(),
  /** Calls that people refused or took back: those that it was tried on, and those whose text is erased. */
  refused: z.object({ tried: z.int(), erased: z.int() }),
  /** Forms that were made from the approved call, and the risky calls that ship. */
  neighbours: z.array(triedView),
  risky: z.array(triedView),
});
export type SuggestionView = z.infer<typeof suggestionView>;

/** What was approved often enough, and is still not suggested. */
export const withheldView = z.object({ says: z.string(), approved: z.int(), because: z.string() });
