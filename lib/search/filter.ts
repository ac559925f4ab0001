import { z } from "zod";
import { toolKindSchema } from "@/lib/core/action";
import { statusSchema } from "@/lib/core/decision";
import { idSchema, nameSchema } from "@/lib/encoding/schemas";

/** In UTC and to the millisecond, as the ledger writes it, so that times compare as text. */
const instant = z.iso
  .datetime({ offset: true, error: "Expected an instant such as 2026-07-01T00:00:00Z" })
  .overwrite((text) => (Number.isNaN(Date.parse(text)) ? text : new Date(text).toISOString()));

export const MAX_SEARCH_CHARS = 200;

/** The query of a search: the same in the API, in the page's address and on the command line. */
export const caseFilterSchema = z.object({
  from: instant.optional().describe("Decided at or after"),
  to: instant.optional().describe("Decided before"),
  text: z.string().max(MAX_SEARCH_CHARS).optional().describe("In the tool, the sentence or a reason; or a whole id"),
  role: nameSchema.optional(),
  tool: nameSchema.optional(),
  kind: toolKindSchema.optional(),
  status: statusSchema.optional(),
  rule: nameSchema.optional(),
  signer: idSchema.optional().describe("A person who approved it, rejected it, or is behind its waiver"),
  destructive: z.literal("true").optional(),
  run: idSchema.optional(),
  case: idSchema.optional(),
  capability: z.enum(["live", "ended"]).optional().describe("Live: approved, issued, or awaiting its receipt"),
});
export type CaseFilter = z.infer<typeof caseFilterSchema>;
export type FilterName = keyof CaseFilter;

export const FILTER_NAMES = caseFilterSchema.keyof().options;

const OF_A_PERIOD = ["from", "to", "role", "tool", "destructive"] as const;
type BundleQuery = Pick<CaseFilter, "case" | "run" | (typeof OF_A_PERIOD)[number]>;

/** The narrowest bundle that holds all that a search finds, and the filters that it cannot apply. */
export function bundleOf(filter: CaseFilter): { query: BundleQuery; ignored: FilterName[] } {
  const kept: readonly FilterName[] = filter.case ? ["case"] : filter.run ? ["run"] : OF_A_PERIOD;
  const given = FILTER_NAMES.filter((name) => filter[name]);
  return {
    query: Object.fromEntries(given.filter((name) => kept.includes(name)).map((name) => [name, filter[name]])),
    ignored: given.filter((name) => !kept.includes(name)),
  };
}
