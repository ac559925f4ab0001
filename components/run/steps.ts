import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { client } from "@/components/api/client";
import { useAnswer, type Pages } from "@/components/api/queries";
import type { RouteAnswer } from "@/lib/client/routes/table";

/** Steps are costly to read, so they are read again only when their own run gains an entry. */
export function useSteps(id: string): Pages<RouteAnswer<"listSteps">> {
  const head = useAnswer("listEntries", { query: { run: id, limit: 1 } }).data?.entries[0]?.hash;
  const steps = useInfiniteQuery({
    queryKey: ["listSteps", id],
    queryFn: ({ pageParam }) => client.call("listSteps", { id, query: { cursor: pageParam, limit: 200 } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    staleTime: "static",
    gcTime: 0,
    enabled: false,
  });
  const { refetch, isFetching } = steps;
  const readAt = useRef<string>(undefined);
  useEffect(() => {
    if (isFetching || head === readAt.current) return;
    readAt.current = head;
    void refetch();
  }, [head, isFetching, refetch]);
  return steps;
}
