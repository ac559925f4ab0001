import type { FilterName } from "@/lib/client/routes/search-filter";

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
  rule: "Rule",
  signer: "Signer",
  destructive: "Destructive only",
  figure: "Figure",
  held: "Held",
  run: "Run",
  case: "Case",
  capability: "Capability",
};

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
