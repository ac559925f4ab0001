import { useEffect, useState } from "react";
import { useHolds } from "@/components/api/use-holds";
import { useMe } from "@/components/session/session";

type Hold = { id: string; signatures: { id: string; void?: string }[] };
export type Queue = { place?: number; total: number; next?: string; previous?: string };

/**
 * The holds on either side of a case that `me` has not signed. After the last comes the first.
 * `lastAt` is where the case stood, for when it has left the list.
 */
export function neighbours(holds: Hold[], id: string, lastAt: number, me: string): Pick<Queue, "next" | "previous"> {
  const found = holds.findIndex((hold) => hold.id === id);
  const at = found < 0 ? lastAt : found;
  const awaitsMe = (hold: Hold): boolean => hold.id !== id && !hold.signatures.some((by) => by.id === me && !by.void);
  const [before, after] = [holds.slice(0, at).filter(awaitsMe), holds.slice(at).filter(awaitsMe)];
  return { next: (after[0] ?? before[0])?.id, previous: before.at(-1)?.id };
}

/** Where a case stands among the holds. One that was passed over does not come back until the end. */
export function useQueue(id: string): Queue {
  const me = useMe();
  const { query, holds, total } = useHolds(me.holds);
  const at = holds.findIndex((hold) => hold.id === id);
  const [lastAt, setLastAt] = useState(0);
  if (at >= 0 && at !== lastAt) setLastAt(at);

  const { hasNextPage, isFetching, isFetchNextPageError, fetchNextPage } = query;
  const needsMore = lastAt >= holds.length - 2 && hasNextPage && !isFetching && !isFetchNextPageError;
  useEffect(() => {
    if (needsMore) void fetchNextPage();
  }, [needsMore, fetchNextPage]);

  return { place: at < 0 ? undefined : at + 1, total, ...neighbours(holds, id, lastAt, me.id) };
}
