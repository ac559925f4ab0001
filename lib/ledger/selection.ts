import { z } from "zod";
import { idSchema, nameSchema, timeSchema } from "@/lib/encoding/schemas";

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

/** Such as "the destructive cases of the role clerk from … until before …". */
export function describeSelection(selection: Selection): string {
  const { run, case: id, from, to, role, tool, destructive } = selection;
  if (id !== undefined) return `the case ${id}`;
  if (run !== undefined) return `the run ${run}`;
  if (isWhole(selection)) return "the whole ledger";
  const parts = [
    destructive ? "the destructive cases" : "the cases",
    role && `of the role ${role}`,
    tool && `with the tool ${tool}`,
    from && `from ${from}`,
    to && `until before ${to}`,
  ];
  return parts.filter(Boolean).join(" ");
}
