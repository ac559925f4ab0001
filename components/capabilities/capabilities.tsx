"use client";

import { min, scaleSymlog, scaleTime, timeFormat } from "d3";
import { KeyRound } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { usePages } from "@/components/api/queries";
import { LifecycleBar, STEP_LOOKS, type Span } from "@/components/charts/lifecycle-bar";
import { TimeAxis, type Tick } from "@/components/charts/time-axis";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Page, Section } from "@/components/ui/layout";
import { oneLine } from "@/components/ui/one-line";
import { PagedList } from "@/components/ui/paged-list";
import { Empty, Loaded } from "@/components/ui/states";
import { OutcomeBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import type { FoundCase } from "@/lib/client/views";
import { CAPABILITY_MS, RECEIPT_MS } from "@/lib/limits";
import { RevokeDialog } from "./revoke-dialog";
import { describeSpans, spansOf } from "./spans";

type Axis = { ticks: Tick[]; place: (time: number, issued: number) => number };

const MINUTE = 60_000;
const COLUMNS = "grid items-center gap-x-4 px-4 lg:grid-cols-[minmax(0,5fr)_minmax(0,5fr)_5.5rem]";
const LEGEND: Record<Span["step"], string> = { unspent: "Unspent", running: "Running", left: "Time left" };

/** The clock. Its ends move by whole minutes, so that the bars do not creep. */
function clockAxis(spans: Span[], now: number): Axis {
  const first = min(spans, ({ from }) => from) ?? now;
  const last = spans.reduce((latest, { to }) => Math.max(latest, to), now);
  const x = scaleTime([Math.floor(first / MINUTE) * MINUTE, (Math.floor(last / MINUTE) + 1) * MINUTE], [0, 100]);
  const ticks = x.ticks(4).filter((tick) => tick.getSeconds() === 0);
  return { ticks: ticks.map((tick) => ({ at: x(tick), label: timeFormat("%H:%M")(tick) })), place: (time) => x(time) };
}

/** Most capabilities last milliseconds and a few last minutes, so on a clock nearly all would vanish. */
const age = scaleSymlog([0, CAPABILITY_MS + RECEIPT_MS], [0, 100])
  .constant(100)
  .clamp(true);
const AGES = { Issue: 0, "1 s": 1000, "10 s": 10_000, "1 min": MINUTE, "5 min": 5 * MINUTE, "30 min": 30 * MINUTE };
const AGE_AXIS: Axis = {
  ticks: Object.entries(AGES).map(([label, ms]) => ({ at: age(ms), label })),
  place: (time, issued) => age(time - issued),
};

export function Capabilities(): ReactNode {
  const legend = Object.entries(LEGEND).map(([step, label]) => (
    <span key={step} className="flex items-center gap-1.5 pl-2 text-xs text-muted">
      <span className={`h-3 w-5 rounded-xs ${STEP_LOOKS[step as Span["step"]]}`} />
      {label}
    </span>
  ));
  return (
    <Page title="Capabilities" lead="Each permits one action, once, for minutes." actions={legend}>
      <Section title="Live" lead="Approved, issued or running, on the clock. One that is unspent can be revoked.">
        <Lifecycles capability="live" label="Live capabilities">
          <Empty icon={KeyRound} title="No authority is live">
            A capability appears here from its approval until its receipt.
          </Empty>
        </Lifecycles>
      </Section>
      <Section title="Ended" lead="From issue to receipt, expiry or revocation, on a logarithmic scale.">
        <Lifecycles capability="ended" label="Ended capabilities">
          <Empty icon={KeyRound} title="None has ended lately">
            <Link href="/search?capability=ended" className="link">
              Search the whole ledger
            </Link>
          </Empty>
        </Lifecycles>
      </Section>
    </Page>
  );
}

function Lifecycles(props: { capability: "live" | "ended"; label: string; children: ReactNode }): ReactNode {
  const { capability, label, children: empty } = props;
  const list = usePages("listCases", { capability });
  const now = useServerNow();
  return (
    <Loaded query={list}>
      {({ pages }) => {
        const cases = pages.flatMap((page) => page.cases);
        if (cases.length === 0) return <div className="card">{empty}</div>;
        const live = capability === "live";
        const axis = live
          ? clockAxis(
              cases.flatMap((each) => spansOf(each, now)),
              now,
            )
          : AGE_AXIS;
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
  const { id, says, role, time, capabilityState } = found;
  const spans = spansOf(found, now);
  return (
    <div className={`${COLUMNS} gap-y-1 border-t py-2 text-sm`}>
      <div className="min-w-0">
        <Link href={`/cases/${id}`} prefetch={false} className="font-medium hover:underline">
          <AgentText text={oneLine(says, 100)} />
        </Link>
        <p className="mt-0.5 flex flex-wrap items-center gap-x-2 text-xs text-muted">
          {capabilityState ? <OutcomeBadge state={capabilityState} /> : <Badge tone="wait">Not yet collected</Badge>}
          <AgentText text={oneLine(role, 30)} />
          <Ago time={found.lifecycle?.issuedAt ?? time} />
        </p>
      </div>
      <div>
        <LifecycleBar spans={spans} ticks={axis.ticks} x={(at) => axis.place(at, spans[0]?.from ?? at)} />
        <p className="text-xs text-muted tabular-nums first-letter:uppercase">{describeSpans(spans)}</p>
      </div>
      <div className="empty:hidden lg:text-right">
        <RevokeDialog summary={found} />
      </div>
    </div>
  );
}
