import { z } from "zod";
import { MAX_RETENTION_DAYS } from "@/lib/base/limits";
import { idSchema, timeSchema } from "@/lib/base/schemas";
import { count } from "@/lib/base/text";
import { describePeriod } from "@/lib/log/selection";

export const retentionDaysSchema = z.int().min(1).max(MAX_RETENTION_DAYS);

export const legalHoldScopeSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("all") }),
  z.strictObject({ kind: z.literal("run"), run: idSchema }),
  /** It keeps the case's whole run, since a case cannot be understood without what was asked and read. */
  z.strictObject({ kind: z.literal("case"), case: idSchema, run: idSchema }),
  /** Every agent key that this person owns, now or later. */
  z.strictObject({ kind: z.literal("person"), person: idSchema }),
  /** From `from` until before `to`. */
  z.strictObject({ kind: z.literal("period"), from: timeSchema, to: timeSchema }),
]);
export type LegalHoldScope = z.infer<typeof legalHoldScopeSchema>;

export const legalHoldIdOf = (motion: string): string => `legal_${motion.slice(0, 20)}`;

export function describeLegalHold(scope: LegalHoldScope, nameOf: (person: string) => string): string {
  switch (scope.kind) {
    case "all":
      return "everything";
    case "run":
      return `the run ${scope.run}`;
    case "case":
      return `the case ${scope.case} and its run`;
    case "person":
      return `${nameOf(scope.person)}'s agents`;
    case "period":
      return `the period ${describePeriod(scope.from, scope.to)}`;
  }
}

export const describeRetention = (days: number): string =>
  `Erase the text of each run ${count(days, "day")} after its last entry`;
