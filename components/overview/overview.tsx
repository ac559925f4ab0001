"use client";

import { BellOff, ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useCounted } from "@/components/api/queries";
import { useTabs } from "@/components/frame/tabs";
import { searchHref, type Change } from "@/components/search/address";
import { AgentText } from "@/components/ui/agent-text";
import { buttonClass } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { Page, Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Empty, Loaded } from "@/components/ui/states";
import { count, visible } from "@/lib/base/text";
import { NO_PROJECT } from "@/lib/client/routes/search-filter";
import type { RouteAnswer } from "@/lib/client/routes/table";
import type { FiguresView } from "@/lib/client/views/overview";
import { FigureLink, measuresFor, type Measure } from "./measures";
import { InPeriod, useHref, type Range } from "./period";

type Answer = RouteAnswer<"getOverview">;
type Row = { name: string; detail?: string; filter: Change; figures: FiguresView };

const ROWS: Record<"people" | "agents" | "projects", (answer: Answer) => Row[]> = {
  people: ({ people }) => people.map(({ id, name, figures }) => ({ name, filter: { owner: id }, figures })),
  agents: ({ agents }) =>
    agents.map(({ id, label, role, owner, figures }) => ({
      name: label || role,
      detail: `${owner.name} · ${role}`,
      filter: { agent: id },
      figures,
    })),
  projects: ({ projects }) =>
    projects.map(({ name, figures }) => ({
      name: name ?? "No project",
      filter: { project: name ?? NO_PROJECT },
      figures,
    })),
};

export function Overview(): ReactNode {
  return (
    <Page title="Overview" lead="What did our agents do? Each figure opens its cases. Days are in UTC.">
      <InPeriod>{(range) => <Figures range={range} />}</InPeriod>
    </Page>
  );
}

function Figures({ range }: { range: Range }): ReactNode {
  const query = useCounted("getOverview", { query: range });
  return (
    <Loaded query={query}>
      {(answer) => {
        const { total } = answer;
        const measures = measuresFor(total);
        return (
          <>
            {answer.agents.length === 0 ? (
              <div className="card">
                <Empty icon={ChartColumn} title="No agent made a call in this period">
                  Choose a longer period, or connect an agent under Settings.
                </Empty>
              </div>
            ) : (
              <>
                <Totals {...{ total, measures, range }} />
                <Breakdown {...{ answer, measures, range }} />
              </>
            )}
            {total.counts.demo > 0 && (
              <p className="-mt-4 text-sm text-muted">
                Not counted:{" "}
                <Link className="link" href={searchHref({ ...range, figure: "demo" })}>
                  {count(total.counts.demo, "case")} of the demo
                </Link>
                .
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Totals({ total, measures, range }: { total: FiguresView; measures: Measure[]; range: Range }): ReactNode {
  const interruptions = (
    <Link href={`/interruptions?${new URLSearchParams(range).toString()}`} className={buttonClass("quiet", "small")}>
      <BellOff />
      What people were asked most
    </Link>
  );
  return (
    <Section title="In all" actions={total.counts.questions > 0 && interruptions}>
      <dl className={`grid grid-cols-2 gap-3 ${measures.length % 4 === 0 ? "lg:grid-cols-4" : "lg:grid-cols-3"}`}>
        {measures.map((measure) => (
          <div key={measure.label} className="card px-4 py-3">
            <dt className="text-sm font-medium">{measure.label}</dt>
            <dd className="text-[1.75rem] leading-10 font-semibold tracking-tight">
              <FigureLink measure={measure} figures={total} filter={range} of="in all" />
            </dd>
            <dd className="text-xs text-muted">{measure.means}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

/** On a phone each row is a small grid with its own labels. On a wide screen the rows share one line of headings. */
const COLUMNS = "lg:grid lg:grid-cols-[minmax(0,1fr)_minmax(0,5fr)] lg:items-center lg:gap-3";
const CELLS =
  "grid grid-cols-3 items-end gap-x-3 gap-y-2 sm:grid-cols-4 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none lg:text-right";

function Breakdown({ answer, measures, range }: { answer: Answer; measures: Measure[]; range: Range }): ReactNode {
  const { current, tabs } = useTabs("/overview");
  const href = useHref();
  const inPeriod = tabs.map((tab) => ({ ...tab, href: href({ tab: tab.id }) }));
  return (
    <Section title="Who and where" lead="The most questions first." actions={<LinkTabs label="Rows" tabs={inPeriod} />}>
      <div className="card divide-y overflow-hidden text-sm">
        <div aria-hidden className={`bg-sunken px-4 py-2 text-xs text-muted max-lg:hidden ${COLUMNS}`}>
          <div className={`col-start-2 ${CELLS}`}>
            {measures.map(({ label }) => (
              <span key={label}>{label}</span>
            ))}
          </div>
        </div>
        <Capped key={current} items={ROWS[current](answer)} first={50} noun="row">
          {({ name, detail, filter, figures }) => (
            <div key={JSON.stringify(filter)} className={`px-4 py-3 ${COLUMNS}`}>
              <h3 className="min-w-0 wrap-anywhere max-lg:mb-2">
                <AgentText className="block font-medium" text={name} />
                {detail && <AgentText className="block text-xs text-muted" text={detail} />}
              </h3>
              <dl className={CELLS}>
                {measures.map((measure) => (
                  <div key={measure.label}>
                    <dt className="text-xs text-muted lg:sr-only">{measure.label}</dt>
                    <dd>
                      <FigureLink {...{ measure, figures }} filter={{ ...range, ...filter }} of={visible(name)} />
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          )}
        </Capped>
      </div>
    </Section>
  );
}
