import { CirclePause, PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { Because } from "@/components/ui/because";
import { CourtNote } from "@/components/court/court-note";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { RowKeyHints } from "@/components/ui/key-hints";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/link-tabs";
import { oneLine } from "@/components/ui/one-line";
import { PagedList } from "@/components/ui/paged-list";
import { Loaded } from "@/components/ui/states";
import { DemoBadge, RiskBadge } from "@/components/ui/status-badge";
import { Escalations } from "@/components/ui/escalations";
import { TimeLeft } from "@/components/ui/time";
import { WhoseLine } from "@/components/ui/whose";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { NoHolds } from "./no-holds";
import { useHoldCount, useHolds, type WhichHolds } from "@/components/api/use-holds";

export function Holds({ which }: { which: WhichHolds }): ReactNode {
  const { query, holds } = useHolds(which);
  const [mine, all] = [useHoldCount("mine").total, useHoldCount("all").total];
  const tabs = [
    { label: `Mine (${mine.toLocaleString("en")})`, href: "/?holds=mine", current: which === "mine" },
    { label: `All (${all.toLocaleString("en")})`, href: "/?holds=all", current: which === "all" },
  ];
  const actions = (
    <div className="flex items-center gap-4">
      <RowKeyHints />
      <LinkTabs label="Whose holds" tabs={tabs} />
    </div>
  );
  return (
    <Loaded query={query}>
      {() =>
        holds.length === 0 && (which === "all" || all === 0) ? (
          <NoHolds />
        ) : (
          <Section title="Held for a signature" actions={actions}>
            {holds.length === 0 ? (
              <p className="card px-4 py-6 text-center text-sm text-muted">Nothing waits for you.</p>
            ) : (
              <PagedList
                label="Held cases"
                keys
                items={holds}
                pages={query}
                keyOf={({ id }) => id}
                rowHeight={88}
                className="card max-h-[65dvh]"
              >
                {(held, index) => <HoldRow held={held} first={index === 0} />}
              </PagedList>
            )}
          </Section>
        )
      }
    </Loaded>
  );
}

function HoldRow({ held, first }: { held: CaseSummaryView; first: boolean }): ReactNode {
  const me = useMe();
  const { id, says, role, risk, demo, signatures, signed, approvals, expiresAt } = held;
  return (
    <Link
      href={`/cases/${id}`}
      className={`flex gap-3 overflow-hidden px-4 py-3 -outline-offset-2 hover:bg-sunken/60 focus-visible:rounded-lg ${first ? "" : "border-t"}`}
    >
      <CirclePause className="mt-0.75 text-wait" />
      <span className="flex min-w-0 flex-1 gap-x-6 gap-y-1.5 max-lg:flex-col">
        <span className="min-w-0 flex-1">
          <AgentText className="block font-medium" text={oneLine(says)} />
          <Because of={held} />
          <WhoseLine of={held} className="block text-sm text-muted" />
          <Escalations of={held} />
        </span>
        <span className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted lg:flex-col lg:items-end lg:gap-y-0">
          <span className="flex flex-wrap items-center gap-2">
            {demo ? <DemoBadge /> : <AgentText text={oneLine(role, 30)} />}
            <RiskBadge risk={risk} />
          </span>
          <span className="flex flex-wrap items-center gap-x-3">
            <CourtNote court={held.court} />
            <span className="inline-flex items-center gap-1">
              <PenLine className="size-3.5" />
              {signed} of {approvals} signed{signatures.some((by) => by.id === me.id && !by.void) && ", by you"}
            </span>
            {expiresAt && <TimeLeft until={expiresAt} />}
          </span>
          {held.groups.length > 0 && held.waitsFor && <AgentText text={`Waits for ${oneLine(held.waitsFor, 60)}`} />}
        </span>
      </span>
    </Link>
  );
}
