import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import type { CaseFileView } from "@/lib/client/views";

/** A file can be megabytes, so it is read again only when its own case gains an entry. */
export function useCaseFile(id: string): UseQueryResult<CaseFileView> {
  const latest = useAnswer("listEntries", { query: { case: id, limit: 1 } });
  return useQuery({
    queryKey: ["getCaseFile", id, latest.data?.entries[0]?.hash],
    queryFn: () => client.call("getCaseFile", { id }),
    enabled: latest.isFetched,
    staleTime: ({ state }) => (state.data ? "static" : 0),
    placeholderData: keepPreviousData,
  });
}
