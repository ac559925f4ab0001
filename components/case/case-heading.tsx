import type { ReactNode } from "react";
import { control } from "@/components/palette/controls";
import { runHref } from "@/components/ui/hrefs";
import { AgentText } from "@/components/ui/agent-text";
import { Heading } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import {
  ConfinementBadge,
  DemoBadge,
  ExceptionBadge,
  FilesBadge,
  RiskBadge,
  StatusBadge,
} from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { describeAgent } from "@/lib/client/case-wording";
import type { CaseSummaryView } from "@/lib/client/views/cases";

/** `seq` is the case's place in its run. Its children are further links. */
type Props = { title: ReactNode; summary: CaseSummaryView; seq?: number; confined?: boolean; children?: ReactNode };

export function CaseHeading({ title, summary, seq, confined, children }: Props): ReactNode {
  const { run, state, risk, demo, time } = summary;
  return (
    <Heading title={title}>
      <span className="flex flex-wrap gap-1.5">
        <StatusBadge status={state.name} />
        <ExceptionBadge of={summary} />
        <FilesBadge of={summary} />
        <RiskBadge risk={risk} />
        {confined !== undefined && <ConfinementBadge confined={confined} />}
        {demo && <DemoBadge />}
      </span>
      <span className="min-w-0">
        <AgentText className="font-medium text-ink" text={describeAgent(summary)} />, <Ago time={time} />
      </span>
      <Link href={runHref(run, seq)} className="link" {...control("run")}>
        See the run
      </Link>
      {children}
    </Heading>
  );
}
