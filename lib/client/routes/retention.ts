import { z } from "zod";
import { timeSchema } from "@/lib/base/schemas";
import { legalHoldScopeSchema, retentionDaysSchema } from "@/lib/schema/retention";
import { personRef } from "../views/people";
import type { Route } from "./route";

const signed = { reason: z.string(), time: timeSchema, by: z.array(personRef) };

const legalHoldView = z.object({ ...signed, id: z.string(), scope: legalHoldScopeSchema, keeps: z.string() });
export type LegalHoldView = z.infer<typeof legalHoldView>;

const retentionPreview = z.object({
  /** A run is due if its last entry is older. */
  before: timeSchema,
  runs: z.int(),
  cases: z.int(),
  /** Retracted halts that belong to no run. */
  halts: z.int(),
  /** A few of the runs that would go. */
  newest: z.array(z.string()),
  /** Runs and halts that are due, and would stay for now. */
  kept: z.array(z.object({ because: z.string(), total: z.int() })),
  /** The count stopped early, so more would go. */
  more: z.boolean(),
});
export type RetentionPreview = z.infer<typeof retentionPreview>;

export const retentionRoutes = {
  getRetention: {
    method: "GET",
    path: "/api/v1/retention",
    summary: "The retention policy in force",
    access: "read",
    sight: "common",
    answer: z.object({ policy: z.object({ ...signed, days: z.int(), pausedUntil: timeSchema.optional() }).nullable() }),
  },
  previewRetention: {
    method: "POST",
    path: "/api/v1/retention/preview",
    summary: "What a retention policy of so many days would erase at once",
    access: "preserve",
    sight: "whole",
    body: z.strictObject({ days: retentionDaysSchema }),
    answer: retentionPreview,
  },
  listLegalHolds: {
    method: "GET",
    path: "/api/v1/legal-holds",
    summary: "The legal holds that stand, oldest first",
    access: "preserve",
    sight: "whole",
    answer: z.object({ holds: z.array(legalHoldView) }),
  },
} as const satisfies Record<string, Route>;
