import { useAnswer, usePages, type Pages } from "./queries";
import type { RouteAnswer } from "@/lib/client/routes/table";
import type { CaseSummaryView } from "@/lib/client/views/cases";

/** `mine` are those that wait for the reader, and those of their own agents. */
export type WhichHolds = "mine" | "all";

const queryFor = (which: WhichHolds): { mine?: "true" } => (which === "mine" ? { mine: "true" } : {});

/** The held cases that have been read so far, in the inbox's order, and how many there are in all. */
export function useHolds(which: WhichHolds): {
  query: Pages<RouteAnswer<"listHolds">>;
  holds: CaseSummaryView[];
  total: number;
} {
  const query = usePages("listHolds", queryFor(which));
  const pages = query.data?.pages ?? [];
  return { query, holds: pages.flatMap(({ cases }) => cases), total: pages[0]?.total ?? 0 };
}

export function useHoldCount(which: WhichHolds): { total: number; isFetched: boolean } {
  const { data, isFetched } = useAnswer("listHolds", { query: { limit: 1, ...queryFor(which) } });
  return { total: data?.total ?? 0, isFetched };
}
