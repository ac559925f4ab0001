import { describeProblems, plainly } from "@/lib/base/problems";
import { caseFilterSchema, FILTER_NAMES, type CaseFilter, type FilterName } from "@/lib/client/routes/search-filter";

export type Change = Partial<Record<FilterName | "view", string | undefined>>;

export const FILTER_LABELS: Record<FilterName, string> = {
  from: "From",
  to: "Before",
  text: "Text",
  owner: "Owner",
  agent: "Agent",
  project: "Project",
  group: "Group",
  role: "Role",
  tool: "Tool",
  kind: "Kind",
  status: "Status",
  state: "State",
  rule: "Rule",
  signer: "Signer",
  destructive: "Destructive only",
  figure: "Figure",
  held: "Held",
  run: "Run",
  case: "Case",
  capability: "Capability",
};

/** The filters in an address. Whatever else it holds, such as a mail's `utm_source`, is none of a search's concern. */
export function readSearch(search: Pick<URLSearchParams, "get">): {
  given: Change;
  filter?: CaseFilter;
  problems?: string;
} {
  const given: Change = {};
  for (const name of FILTER_NAMES) {
    const value = search.get(name);
    const isDay = (name === "from" || name === "to") && /^\d{4}-\d\d-\d\d$/.test(value ?? "");
    if (value) given[name] = isDay ? `${value}T00:00:00.000Z` : value;
  }
  const { data, error } = caseFilterSchema.safeParse(given, { error: plainly });
  if (error)
    return { given, problems: describeProblems(error, ([name]) => `The filter ${FILTER_LABELS[name as FilterName]}`) };
  if (data.from && data.to && data.from >= data.to) return { given, problems: "The period ends before it begins." };
  return { given, filter: data };
}

/** An empty value removes its filter. */
export function searchHref(change: Change, present = ""): string {
  const query = new URLSearchParams(present);
  for (const [name, value] of Object.entries(change)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.size > 0 ? `/search?${query.toString()}` : "/search";
}

/** Starts from the address itself, which is ahead of the page when two changes come quickly. */
export function changeSearch(change: Change): void {
  history.pushState(null, "", searchHref(change, location.search));
}
