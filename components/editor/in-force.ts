import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { client } from "@/components/api/client";
import { useKnownSession } from "@/components/session/session-gate";
import type { Shelf } from "@/lib/lab/setting";

/** Empty with nobody signed in, and then the server is asked nothing. */
export function usePacksInForce(): { inForce: Shelf; isLoading: boolean; error: unknown } {
  const session = useKnownSession();
  const enabled = Boolean(session.data);
  const query = useQuery({
    queryKey: ["getConstitution", undefined],
    queryFn: () => client.call("getConstitution"),
    enabled,
  });
  const packs = enabled ? query.data?.packs : undefined;
  const inForce = useMemo(() => Object.fromEntries((packs ?? []).map(({ name, source }) => [name, source])), [packs]);
  return { inForce, isLoading: session.isLoading || query.isLoading, error: enabled ? query.error : null };
}
