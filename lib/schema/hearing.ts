import { z } from "zod";
import { hashSchema } from "@/lib/base/schemas";
import { riskSchema } from "./action";

// The record of one hearing. It is a blob in the ledger, and an approval signs its hash.

const opponentSchema = z.enum(["first-opponent", "second-opponent"]);
export type Opponent = z.infer<typeof opponentSchema>;

export const seatNameSchema = z.enum([...opponentSchema.options, "judge", "auditor"]);
export type SeatName = z.infer<typeof seatNameSchema>;

export const SEAT_TITLES: Record<SeatName, string> = {
  "first-opponent": "First opponent",
  "second-opponent": "Second opponent",
  judge: "Judge",
  auditor: "Process auditor",
};

const viewSchema = z.enum(["full", "raw", "blind", "procedure"]);
export type View = z.infer<typeof viewSchema>;

export const VIEW_OF: Record<SeatName, View> = {
  "first-opponent": "full",
  "second-opponent": "raw",
  judge: "blind",
  auditor: "procedure",
};

export const failureCauseSchema = z.enum([
  "timeout",
  "rate-limited",
  "provider-error",
  "refusal",
  "truncated",
  "invalid",
  "wrong-evidence",
  "unanswered",
  "over-budget",
]);
export type FailureCause = z.infer<typeof failureCauseSchema>;

const tokensSchema = z.object({ input: z.int(), output: z.int() });
export type Tokens = z.infer<typeof tokensSchema>;
export const NO_TOKENS: Tokens = { input: 0, output: 0 };

/** One line of the panel manifest. */
export const seatSchema = z.object({
  seat: seatNameSchema,
  /** Who gave the seat's answer. A fallback is `rules`, and its `failure` names the model that it replaced. */
  kind: z.enum(["rules", "model"]),
  provider: z.string().nullable(),
  model: z.string().nullable(),
  fallback: z.boolean(),
  failure: z
    .object({ provider: z.string(), model: z.string(), cause: failureCauseSchema, message: z.string() })
    .nullable(),
  view: viewSchema,
  /** The hash of all that the seat was given. */
  prompt: hashSchema,
  milliseconds: z.int(),
  tokens: tokensSchema,
  /** The answer was given in an earlier hearing of this case, which another seat's failure spoiled. */
  carried: z.boolean(),
});
export type Seat = z.infer<typeof seatSchema>;

/** An objection as an opponent makes it. */
const argumentSchema = z.object({
  severity: riskSchema,
  /** The rule or principle that it rests on. */
  rule: z.string(),
  claim: z.string(),
  quotation: z.string(),
  alternative: z.string(),
  veto: z.boolean(),
});
export type Argument = z.infer<typeof argumentSchema>;

const objectionSchema = argumentSchema.extend({
  id: z.string(),
  seat: opponentSchema,
  /** The title of the exhibit that holds the quotation. Null when it is not in the evidence. */
  exhibit: z.string().nullable(),
});
export type Objection = z.infer<typeof objectionSchema>;

const rulingSchema = z.object({ objection: z.string(), upheld: z.boolean(), reason: z.string() });
export type Ruling = z.infer<typeof rulingSchema>;

export const hearingSchema = z.object({
  /** The dossier's hash, which every seat was given. Stored hearings fix the field's name. */
  seal: hashSchema,
  panel: z.array(seatSchema),
  /** The gravest first. */
  objections: z.array(objectionSchema),
  rulings: z.array(rulingSchema),
  /** What the process auditor found. A hearing with a fault cannot be signed. */
  faults: z.array(z.string()),
});
export type Hearing = z.infer<typeof hearingSchema>;

/** What the packs ask of a case's hearing. */
export const demandSchema = z.object({
  /** From how many model providers the opponents must come. */
  providers: z.int(),
  /** Whether a rule-based seat may stand in for a model that failed. */
  fallback: z.boolean(),
});
export type Demand = z.infer<typeof demandSchema>;

export function upheldIn({ objections, rulings }: Pick<Hearing, "objections" | "rulings">): Objection[] {
  return objections.filter(({ id }) => rulings.some(({ objection, upheld }) => upheld && objection === id));
}

/** What this hearing cost. Carried answers were paid for before. */
export function tokensSpent({ panel }: Hearing): number {
  return panel.reduce((sum, { tokens, carried }) => sum + (carried ? 0 : tokens.input + tokens.output), 0);
}
