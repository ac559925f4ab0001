import { z } from "zod";
import { seatNameSchema, seatSchema } from "@/lib/schema/hearing";
import { done, type Route } from "./route";

const courtView = z.object({
  /** As this node is set up. `provider` and `model` are null for a rule-based seat. */
  seats: z.array(
    z.object({
      seat: seatNameSchema,
      kind: z.enum(["rules", "model"]),
      provider: z.string().nullable(),
      model: z.string().nullable(),
    }),
  ),
  limits: z.object({ seconds: z.number(), answerTokens: z.int(), dailyTokens: z.number() }),
  /** Spent or set aside in this UTC day, on all nodes. */
  tokensToday: z.int(),
  /** Hearings that are owed or under way. */
  docket: z.int(),
  /** The latest hearing that was closed. */
  latest: z.object({ case: z.string(), time: z.string(), panel: z.array(seatSchema) }).nullable(),
});
export type CourtView = z.infer<typeof courtView>;

export const courtRoutes = {
  getCourt: {
    method: "GET",
    path: "/api/v1/court",
    summary: "The court's seats, limits and spending",
    access: "read",
    sight: "whole",
    answer: courtView,
  },
  hearAgain: {
    method: "POST",
    path: "/api/v1/cases/:id/hearings",
    summary: "Ask the court for a second opinion. It is recorded beside the first, and changes nothing.",
    access: "halt",
    sight: "case",
    answer: done,
  },
} as const satisfies Record<string, Route>;
