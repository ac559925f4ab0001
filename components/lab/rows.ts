import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { ask } from "./worker/client";
import type { Place, Row } from "./worker/protocol";

const PAGE = 50;

/** A step as the lanes list it, read with its neighbours. The last one stays until the next has come. */
export function useRow(place: Place | undefined, index: number): { row: Row | undefined; isPending: boolean } {
  const from = index - (index % PAGE);
  const { data, isPending } = useQuery({
    queryKey: ["lab", "rows", place, from],
    queryFn: place ? () => ask("rows", { ...place, from, to: from + PAGE }) : skipToken,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
  return { row: data?.[index - from], isPending };
}
