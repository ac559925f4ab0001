import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "@/components/api/client";
import type { RouteAnswer } from "@/lib/client/routes/table";
import { useMe } from "./session";

/** The counts are over everyone's work, so they are null for someone who sees only part of it. */
export function useUsage(): UseQueryResult<RouteAnswer<"getUsage"> | null> {
  const { seesEverything } = useMe();
  return useQuery({
    queryKey: ["getUsage", seesEverything],
    queryFn: () => (seesEverything ? client.call("getUsage") : null),
  });
}
