"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { usePages, type Pages } from "@/components/api/queries";
import { LifecycleBar, STEP_LOOKS, type Span } from "@/components/charts/lifecycle-bar";
import { TimeAxis } from "@/components/charts/time-axis";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Page, Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { oneLine } from "@/components/ui/one-line";
import { PagedList } from "@/components/ui/paged-list";
import { Empty, Loaded } from "@/components/ui/states";
import { OutcomeBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { Together } from "@/components/ui/together";
import { WhoseLine } from "@/components/ui/whose";
import type { RouteAnswer } from "@/lib/client/routes/table";
import type { FoundCase } from "@/lib/client/views/cases";
import { AGE_AXIS, clockAxis, type Axis } from "./axes";
import { RevokeDialog } from "./revoke-dialog";
import { describeSpans, spansOf } from "./spans";

const COLUMNS = "grid items-center gap-x-4 px-4 lg:grid-cols-[minmax(0,5fr)_minmax(0,5fr)_5.5rem]";
const LEGEND: Record<Span["step"], string> = { unspent: "Unspent", running: "Running", left: "Time left" };

export function Capabilities(): ReactNode {
  const live = usePages("listCases", { capability: "live" });
  const ended = usePages("listCases", { capability: "ended" });
  const legend = Object.entries(LEGEND).map(([step, label]) => (
    <span key={step} className="flex items-center gap-1.5 pr-2 text-xs text-muted">
      <span className={`h-3 w-5 rounded-xs ${STEP_LOOKS[step as Span["step"]]}`} />
      {label}
    </span>
  ));
  return (
    <Page title="Capabilities" lead="Each permits one action, once, for minutes." actions={legend}>
      <Together queries={[live, ended]}>
        <Section
          title="Live"
          lead="Approved, issued or running, on the clock in UTC. One that is unspent can be revoked."
        >
          <Lifecycles list={live} axisOf={clockAxis} label="Live capabilities">
            <Empty icon={KeyRound} title="No authority is live">
              A capability appears here from its approval until its receipt.
            </Empty>
          </Lifecycles>
        </Section>
        <Section title="Ended" lead="From issue to receipt, expiry or revocation, on a logarithmic scale.">
          <Lifecycles list={ended} axisOf={() => AGE_AXIS} label="Ended capabilities">
            <Empty icon={KeyRound} title="None has ended lately">
              <Link href="/search?capability=ended" className="link">
                Search the whole ledger
              </Link>
            </Empty>
          </Lifecycles>
        </Section>
      </Together>
    </Page>
  );
}

type ListProps = {
  list: Pages<RouteAnswer<"listCases">>;
  axisOf: (cases: FoundCase[], now: number) => Axis;
  label: string;
  /** Shown while the list is empty. */
  children: ReactNode;
};

function Lifecycles({ list, axisOf, label, children: empty }: ListProps): ReactNode {
  const now = useServerNow();
  return (
    <Loaded query={list}>
      {({ pages }) => {
        const cases = pages.flatMap((page) => page.cases);
        if (cases.length === 0) return <div className="card">{empty}</div>;
        const axis = axisOf(cases, now);
        return (
          <div className="card overflow-hidden">
            <div className={`${COLUMNS} overflow-y-hidden py-1 [scrollbar-gutter:stable]`}>
              <div className="lg:col-start-2">
                <TimeAxis ticks={axis.ticks} />
              </div>
            </div>
            <PagedList
              {...{ label, items: cases, pages: list }}
              keyOf={({ id }) => id}
              rowHeight={61}
              className="max-h-[60dvh] [scrollbar-gutter:stable]"
            >
              {(found) => <Lifecycle found={found} axis={axis} now={now} />}
            </PagedList>
          </div>
        );
      }}
    </Loaded>
  );
}

function Lifecycle({ found, axis, now }: { found: FoundCase; axis: Axis; now: number }): ReactNode {
  const { id, says, role, time, state, capabilityState } = found;
  const spans = spansOf(found, now);
  return (
    <div className={`${COLUMNS} gap-y-1 border-t py-2 text-sm`}>
      <div className="min-w-0">
        <Link href={`/cases/${id}`} className="font-medium hover:underline">
          <AgentText text={oneLine(says, 100)} />
        </Link>
        <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-xs text-muted">
          {state.name === "revoked" ? (
            <>
              <OutcomeBadge state="revoked" />
              <AgentText text={`by ${oneLine(state.by[0]?.name ?? "the gate", 40)}`} />
            </>
          ) : capabilityState ? (
            <OutcomeBadge state={capabilityState} />
          ) : (
            <Badge tone="wait">{state.outcome}</Badge>
          )}
          <AgentText text={oneLine(role, 30)} />
          <WhoseLine of={found} />
          <Ago time={found.lifecycle?.issuedAt ?? time} />
        </p>
      </div>
      <div>
        <LifecycleBar spans={spans} ticks={axis.ticks} x={(at) => axis.place(at, spans[0]?.from ?? at)} />
        <p className="text-xs text-muted tabular-nums first-letter:uppercase">
          {spans.length > 0 ? describeSpans(spans, Boolean(found.lifecycle?.endedAt)) : "never collected"}
        </p>
      </div>
      <div className="empty:hidden lg:text-right">
        <RevokeDialog summary={found} />
      </div>
    </div>
  );
}
