"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { ActivityChart } from "@/components/charts/activity-chart";
import { AgentText } from "@/components/ui/agent-text";
import { Page } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import { Together } from "@/components/ui/together";
import type { CaseFilter } from "@/lib/client/routes/search-filter";
import { changeSearch, readSearch } from "./address";
import { Downloads } from "./downloads";
import { Filters } from "./filters";
import { Results } from "./results";

export function Search(): ReactNode {
  const search = useSearchParams();
  const { given, filter, problems = "" } = readSearch(search);
  // Before the first case there is nothing to chart or to export, and both would push the first steps out of sight.
  const newest = useAnswer("listCases", { query: { limit: 1 } });
  const isNew = newest.data?.cases.length === 0;
  return (
    <Page
      title="Search"
      lead="Every action that an agent proposed, who approved it, and what then happened. Periods are in UTC."
    >
      <div className="-mt-3 flex flex-col gap-5">
        <Filters given={given} />
        {filter ? (
          <Together queries={[newest]}>
            {!isNew && <Activity filter={filter} />}
            {!isNew && <Downloads filter={filter} />}
            <Results key={JSON.stringify(filter)} filter={filter} byRun={search.get("view") === "runs"} />
          </Together>
        ) : (
          <Notice tone="stop" role="alert">
            <AgentText text={problems} /> Mend that filter, or{" "}
            <Link href="/search" className="link font-medium">
              start again
            </Link>
            .
          </Notice>
        )}
      </div>
    </Page>
  );
}

function Activity({ filter }: { filter: CaseFilter }): ReactNode {
  const { data, error, refetch } = useAnswer("getActivity", { query: filter });
  if (error && !data) return <Failure error={error} retry={refetch} />;
  return <ActivityChart bars={data?.bars} onBrush={changeSearch} />;
}
