import {
  useInfiniteQuery,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useRef } from "react";
import type { z } from "zod";
import type { JsonRouteName, RouteAnswer, RouteInput, Routes } from "@/lib/client/routes/table";
import { client } from "./client";

type Args<N extends JsonRouteName> = object extends RouteInput<N> ? [input?: RouteInput<N>] : [input: RouteInput<N>];
type PagedRoute = "listCases" | "listHolds" | "listEntries" | "listCheckpoints";
export type Pages<Page> = UseInfiniteQueryResult<InfiniteData<Page>>;

// The hooks below check their input. The compiler cannot follow that check through a generic route name.
const call = client.call.bind(client) as <N extends JsonRouteName>(name: N, input: unknown) => Promise<RouteAnswer<N>>;

/** A route's answer, read again whenever the ledger grows. */
export function useAnswer<N extends JsonRouteName>(name: N, ...[input]: Args<N>): UseQueryResult<RouteAnswer<N>> {
  return useQuery({ queryKey: [name, input], queryFn: () => call(name, input) });
}

const RECOUNT_MS = 5000;

/** An answer that costs the server some work. It is read again after the person's own act, and not as the ledger grows. */
export function useComputed<N extends JsonRouteName>(
  name: N,
  input: RouteInput<N>,
  refetchInterval?: number,
): UseQueryResult<RouteAnswer<N>> {
  const options = { meta: { costly: true }, refetchInterval, refetchOnWindowFocus: false, gcTime: 0 };
  return useQuery({ queryKey: [name, input], queryFn: () => call(name, input), ...options });
}

/** A count over many cases, read again every few seconds. */
export const useCounted = <N extends JsonRouteName>(name: N, input: RouteInput<N>): UseQueryResult<RouteAnswer<N>> =>
  useComputed(name, input, RECOUNT_MS);

/** Reads ahead for the parts of a page. Only for routes that take no input. */
export function useAnswers(names: readonly JsonRouteName[]): UseQueryResult[] {
  return useQueries({
    queries: names.map((name) => ({ queryKey: [name, undefined], queryFn: () => call(name, undefined) })),
  });
}

export function usePages<N extends PagedRoute>(
  name: N,
  query: { cursor?: string } & z.input<Routes[N]["query"]>,
): Pages<RouteAnswer<N>> {
  return useInfiniteQuery({
    queryKey: [name, "pages", query],
    queryFn: ({ pageParam }) => call(name, { query: { ...query, cursor: pageParam } }),
    initialPageParam: query.cursor,
    getNextPageParam: (page: RouteAnswer<N>) => (page as RouteAnswer<PagedRoute>).next,
  });
}

/** Something that a person does. It counts as pending until the page shows its result, and a double click does it once. */
export function useAct<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const queries = useQueryClient();
  const mutation = useMutation({ mutationFn: act, onSuccess: () => queries.invalidateQueries() });
  // `isPending` comes a render too late for the second click. Text, such as an id, tells two acts apart.
  const underWay = useRef(new Set<unknown>());
  const mutate: typeof mutation.mutate = (...args) => {
    const [input] = args;
    const key = typeof input === "string" ? input : null;
    if (underWay.current.has(key)) return;
    underWay.current.add(key);
    const done = (): boolean => underWay.current.delete(key);
    mutation.mutateAsync(...args).then(done, done);
  };
  return { ...mutation, mutate };
}
