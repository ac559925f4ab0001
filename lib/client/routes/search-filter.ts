import { z } from "zod";
import { idSchema, nameSchema } from "@/lib/base/schemas";
import { DAY_MS } from "@/lib/base/time";
import { toolKindSchema } from "@/lib/schema/action";
import { statusSchema } from "@/lib/schema/decision";
import { figureSchema } from "@/lib/schema/records/figures";
import { groupSchema } from "@/lib/schema/routing";
import { stateNameSchema } from "@/lib/schema/case-state";

/** In UTC and to the millisecond, as the ledger writes it, so that times compare as text. */
const instant = z.iso
  .datetime({ offset: true, error: "Expected an instant such as 2026-07-01T00:00:00Z" })
  .overwrite((text) => (Number.isNaN(Date.parse(text)) ? text : new Date(text).toISOString()));

export const MAX_SEARCH_CHARS = 200;
/** Finds the cases of runs with no workspace. No folder has this name. */
export const NO_PROJECT = "/";

/** The query of a search: the same in the API, in the page's address and on the command line. */
export const caseFilterSchema = z.object({
  from: instant.optional().describe("Decided at or after"),
  to: instant.optional().describe("Decided before"),
  text: z.string().max(MAX_SEARCH_CHARS).optional().describe("In the tool, the sentence or a reason; or a whole id"),
  owner: idSchema.optional().describe("The person who answers for its agent"),
  agent: idSchema.optional().describe("The id of its agent key"),
  project: z.string().min(1).max(4096).optional().describe("The name of its workspace's folder, or / for none"),
  group: groupSchema.optional().describe("A group that it was sent to, or that its agent's owner is in"),
  role: nameSchema.optional(),
  tool: nameSchema.optional(),
  kind: toolKindSchema.optional(),
  status: statusSchema.optional(),
  state: stateNameSchema.optional().describe("As people are shown it: its status, or revoked or closed"),
  rule: nameSchema.optional(),
  signer: idSchema.optional().describe("A person who approved it, rejected it, or is behind its waiver"),
  destructive: z.literal("true").optional(),
  figure: figureSchema.optional().describe("Counted in this figure of the overview"),
  held: nameSchema.optional().describe("An operation that was held, such as git push"),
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

export const PERIODS = {
  today: "Today",
  "last-7-days": "Last 7 days",
  "last-month": "Last month",
  "this-quarter": "This quarter",
  "last-quarter": "Last quarter",
  "last-year": "Last year",
} as const;
export type Period = keyof typeof PERIODS;

/** By the calendar in UTC. Both ends are fixed, so a link means the same whenever and wherever it is opened. */
export function rangeOf(period: Period, now: number): { from: string; to: string } {
  const date = new Date(now);
  const [month, day] = [date.getUTCMonth(), date.getUTCDate()];
  const quarter = month - (month % 3);
  const at = (inMonth: number, onDay = 1): string =>
    new Date(Date.UTC(date.getUTCFullYear(), inMonth, onDay)).toISOString();
  switch (period) {
    case "today":
      return { from: at(month, day), to: at(month, day + 1) };
    case "last-7-days":
      return { from: at(month, day - 6), to: at(month, day + 1) };
    case "last-month":
      return { from: at(month - 1), to: at(month) };
    case "this-quarter":
      return { from: at(quarter), to: at(quarter + 3) };
    case "last-quarter":
      return { from: at(quarter - 3), to: at(quarter) };
    case "last-year":
      return { from: at(-12), to: at(0) };
  }
}

const MAX_BARS = 100;
const STEPS_MS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 86_400, 7 * 86_400].map(
  (seconds) => seconds * 1000,
);

/** Cuts a time into bars of a round length. The first and the last may be shorter. */
export function edgesOf(from: number, to: number): number[] {
  if (to <= from) return [];
  const least = (to - from) / MAX_BARS;
  const step = STEPS_MS.find((each) => each >= least) ?? Math.ceil(least / DAY_MS) * DAY_MS;
  const edges = [from];
  for (let edge = (Math.floor(from / step) + 1) * step; edge < to; edge += step) edges.push(edge);
  return [...edges, to];
}
