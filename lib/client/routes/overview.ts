import { z } from "zod";
import { figuresView, interruptionView, suggestionView, withheldView } from "../views/overview";
import { personRef } from "../views/people";
import type { Route } from "./route";
import { caseFilterSchema } from "./search-filter";

export const periodSchema = caseFilterSchema.pick({ from: true, to: true }).strict();

const figures = { figures: figuresView };

export const overviewRoutes = {
  getOverview: {
    method: "GET",
    path: "/api/v1/overview",
    summary: "A period's figures: in all, and by person, agent and project. A search by `figure` lists their cases.",
    access: "read",
    sight: "filtered",
    query: periodSchema,
    answer: z.object({
      total: figuresView,
      people: z.array(personRef.extend(figures)),
      agents: z.array(z.object({ id: z.string(), label: z.string(), role: z.string(), owner: personRef, ...figures })),
      projects: z.array(z.object({ name: z.string().nullable(), ...figures })),
    }),
  },
  listInterruptions: {
    method: "GET",
    path: "/api/v1/interruptions",
    summary: "A period's questions by the operation that was held, the most asked first",
    access: "read",
    sight: "filtered",
    query: periodSchema,
    answer: z.object({ interruptions: z.array(interruptionView), more: z.boolean() }),
  },
  listSuggestions: {
    method: "GET",
    path: "/api/v1/suggestions",
    summary: "The narrowest changes that would end questions about an operation, each with its back-test",
    access: "read",
    sight: "filtered",
    query: caseFilterSchema.pick({ held: true }).required().strict(),
    answer: z.object({
      /** The newest questions that were judged again, and how many of them the gate would no longer ask. */
      judged: z.int(),
      quiet: z.int(),
      suggestions: z.array(suggestionView),
      withheld: z.array(withheldView),
    }),
  },
} as const satisfies Record<string, Route>;
