import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { client } from "@/components/api/client";
import type { Moment } from "@/lib/client/routes/history";

export type Moments = { moments: Moment[]; error: unknown; isFetched: boolean };

/** The changes up to the entry `upTo`, read a page at a time. */
export function useMoments(run: string, upTo: number): Moments {
  const { data, error, hasNextPage, isFetching, isFetched, fetchNextPage } = useInfiniteQuery({
    queryKey: ["listChanges", run],
    queryFn: ({ pageParam }) => client.call("listChanges", { id: run, query: { cursor: pageParam, limit: 500 } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
  });
  const isBehind = hasNextPage && !isFetching && !error && Number(data?.pages.at(-1)?.next) < upTo;
  useEffect(() => {
    if (isBehind) void fetchNextPage();
  }, [isBehind, fetchNextPage, data]);
  return { moments: useMemo(() => data?.pages.flatMap((page) => page.moments) ?? [], [data]), error, isFetched };
}
