import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode } from "react";
import { client } from "@/components/api/client";
import { EntryLink } from "@/components/session/entry-link";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Failure, Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { EnactmentView } from "@/lib/client/routes/history";
import { names } from "@/lib/base/text";

const ACTS = { shipped: "Shipped", added: "Added", amended: "Amended", removed: "Removed" };

type Props = {
  /** The history is read again only when this changes. */
  revision: number;
  of?: "roles";
  children: (amendment: EnactmentView) => ReactNode;
};

/** Carried amendments, newest first, each with who signed it. */
export function History({ revision, of, children }: Props): ReactNode {
  const query = useInfiniteQuery({
    queryKey: ["listAmendments", revision, of],
    queryFn: ({ pageParam }) => client.call("listAmendments", { query: { cursor: pageParam, limit: 10, of } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    staleTime: ({ state }) => (state.data ? "static" : 0),
    placeholderData: keepPreviousData,
  });
  const shown = query.data?.pages.flatMap((page) => page.amendments) ?? [];
  return (
    <Loaded query={query}>
      {() => (
        <>
          <ol className="card divide-y empty:hidden">
            {shown.map((amendment) => {
              const { seq, act, pack, by, time } = amendment;
              return (
                <li key={seq} className="flex flex-col gap-2.5 px-4 py-3">
                  <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                    <h3 className="font-medium">
                      <AgentText text={`${ACTS[act]} the pack ${pack}`} />
                    </h3>
                    <p className="min-w-0 text-sm text-muted">
                      <AgentText text={by.length > 0 ? `Signed by ${names(by)}` : "Came with the server"} />,{" "}
                      <Ago time={time} /> · <EntryLink seq={seq} />
                    </p>
                  </div>
                  {children(amendment)}
                </li>
              );
            })}
          </ol>
          {shown.length === 0 && <p className="text-sm text-muted">Nothing has changed yet.</p>}
          <Failure error={query.error} />
          {query.hasNextPage && (
            <Button className="self-start" busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
              Show older
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}
