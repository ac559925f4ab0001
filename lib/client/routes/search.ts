import { z } from "zod";
import { idSchema, timeSchema } from "@/lib/base/schemas";
import { caseFilterSchema } from "./search-filter";
import { barView, foundCaseView } from "../views/cases";
import { page, type Route } from "./route";

// Strict, since a misspelt filter would otherwise widen a search in silence.
const filter = caseFilterSchema.strict();

export const searchRoutes = {
  listCases: {
    method: "GET",
    path: "/api/v1/cases",
    summary: "The cases that pass every filter, newest first. Only a null `next` means that there are no more.",
    access: "read",
    sight: "filtered",
    query: filter.extend(page),
    answer: z.object({
      cases: z.array(foundCaseView),
      next: z.string().nullable(),
      /** Set when the search stopped at its bound: the time of the oldest case that it tested. */
      searchedTo: timeSchema.nullable(),
    }),
  },
  listCaseIds: {
    method: "GET",
    path: "/api/v1/case-ids",
    summary: "Ids of cases that begin with a prefix",
    access: "read",
    sight: "filtered",
    query: z.object({ prefix: idSchema, limit: page.limit }),
    answer: z.object({ ids: z.array(z.string()) }),
  },
  exportCases: {
    method: "GET",
    path: "/api/v1/cases.csv",
    summary: "Every case that passes the filters, newest first, for a spreadsheet",
    access: "read",
    sight: "filtered",
    query: filter,
    media: "text/csv",
  },
  getActivity: {
    method: "GET",
    path: "/api/v1/activity",
    summary: "How many cases pass the filters, in about a hundred spans of time at most",
    access: "read",
    sight: "filtered",
    query: filter,
    answer: z.object({ bars: z.array(barView) }),
  },
} as const satisfies Record<string, Route>;
