import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { usePages } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/link-tabs";
import { oneLine } from "@/components/ui/one-line";
import { PagedList } from "@/components/ui/paged-list";
import { Loaded } from "@/components/ui/states";
import { DemoBadge, ExceptionBadge, FilesBadge, OUTCOMES, STATES, StatusBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { WhoseLine } from "@/components/ui/whose";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { stateNameSchema } from "@/lib/schema/case-state";

export function RecentCases(): ReactNode {
  const search = useSearchParams();
  const status = stateNameSchema.safeParse(search.get("status")).data;
  const hrefFor = (chosen?: string): string => {
    const query = new URLSearchParams([...search].filter(([name]) => name !== "status"));
    if (chosen) query.set("status", chosen);
    return query.size > 0 ? `/?${query.toString()}` : "/";
  };
  const recent = usePages("listCases", { state: status });
  const tabs = [
    { label: "All", href: hrefFor(), current: !status },
    ...stateNameSchema.options.map((each) => ({
      label: STATES[each].label,
      href: hrefFor(each),
      current: each === status,
    })),
  ];
  return (
    <Section title="Recent cases" actions={<LinkTabs label="Status" tabs={tabs} />}>
      <Loaded query={recent}>
        {({ pages }) => {
          const cases = pages.flatMap((page) => page.cases);
          if (cases.length === 0) {
            return (
              <p className="card px-4 py-6 text-center text-sm text-muted">
                {status
                  ? `No case is ${status}.`
                  : "No cases yet. Every action that an agent proposes will be listed here."}
              </p>
            );
          }
          return (
            <PagedList
              label="Recent cases"
              items={cases}
              pages={recent}
              keyOf={({ id }) => id}
              rowHeight={41}
              className="card max-h-[60dvh]"
            >
              {(each, index) => <CaseRow summary={each} first={index === 0} />}
            </PagedList>
          );
        }}
      </Loaded>
    </Section>
  );
}

function CaseRow({ summary, first }: { summary: CaseSummaryView; first: boolean }): ReactNode {
  const { id, state, says, demo, capabilityState, time } = summary;
  return (
    <Link
      href={`/cases/${id}`}
      className={`flex flex-wrap items-center gap-x-3 gap-y-1 overflow-hidden px-4 py-2.25 text-sm -outline-offset-2 hover:bg-sunken/60 focus-visible:rounded-lg ${first ? "" : "border-t"}`}
    >
      <span className="flex max-lg:flex-1 lg:w-21">
        <StatusBadge status={state.name} />
      </span>
      <AgentText className="min-w-0 max-lg:order-last max-lg:w-full lg:flex-1" text={oneLine(says)} />
      <ExceptionBadge of={summary} />
      <span className="flex empty:hidden max-sm:order-last">
        <FilesBadge of={summary} />
      </span>
      {demo ? (
        <DemoBadge />
      ) : (
        <WhoseLine of={summary} className="min-w-0 truncate text-muted max-lg:order-last max-lg:w-full lg:max-w-72" />
      )}
      <span
        className={`text-right text-muted max-lg:empty:hidden lg:min-w-18 ${capabilityState === "completed" ? "max-sm:hidden" : ""}`}
      >
        {capabilityState && state.name === "allowed" && OUTCOMES[capabilityState].label}
      </span>
      <span className="text-right text-muted lg:min-w-18">
        <Ago time={time} />
      </span>
    </Link>
  );
}
