import { z } from "zod";
import { idSchema, nameSchema, timeSchema } from "@/lib/encoding/schemas";
import { shifted } from "@/lib/time";

/**
 * Empty for everything. A case comes with its run, whose opening is read before the case is.
 * The other fields make a period: the cases decided from `from` until before `to`, by their headers.
 */
export const selectionSchema = z
  .strictObject({
    run: idSchema.optional(),
    case: idSchema.optional(),
    from: timeSchema.optional(),
    to: timeSchema.optional(),
    role: nameSchema.optional(),
    tool: nameSchema.optional(),
    destructive: z.literal(true).optional(),
  })
  .refine((selection) => selection.case === undefined || selection.run !== undefined, "A case needs its run")
  .refine((selection) => selection.run === undefined || !isPeriod(selection), "A run cannot be narrowed");
export type Selection = z.infer<typeof selectionSchema>;

type Filters = Partial<Record<"from" | "to" | "role" | "tool" | "destructive", unknown>>;

export function isPeriod({ from, to, role, tool, destructive }: Filters): boolean {
  return [from, to, role, tool, destructive].some((filter) => filter !== undefined);
}

export const isWhole = (selection: Selection): boolean => selection.run === undefined && !isPeriod(selection);

/** Whole days are given as people give them, with the last one included. */
function describePeriod(from: string | undefined, to: string | undefined): string {
  const isMidnight = (time: string | undefined): time is string => /T00:00:00(\.0+)?Z$/.test(time ?? "");
  if (!isMidnight(from) || !isMidnight(to))
    return [from && `from ${from}`, to && `until before ${to}`].filter(Boolean).join(" ");
  return `from ${from.slice(0, 10)} through ${shifted(to, -1).slice(0, 10)} (UTC)`;
}

/** Such as "the destructive cases of the role clerk from 2026-01-01 through 2026-03-31 (UTC)". */
export function describeSelection(selection: Selection): string {
  const { run, case: id, from, to, role, tool, destructive } = selection;
  if (id !== undefined) return `the case ${id}`;
  if (run !== undefined) return `the run ${run}`;
  if (isWhole(selection)) return "the whole ledger";
  const parts = [
    destructive ? "the destructive cases" : "the cases",
    role && `of the role ${role}`,
    tool && `with the tool ${tool}`,
    describePeriod(from, to),
  ];
  return parts.filter(Boolean).join(" ");
}
