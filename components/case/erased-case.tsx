import Link from "next/link";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { runHref } from "@/components/run/run-href";
import { AgentText } from "@/components/ui/agent-text";
import { Hash } from "@/components/ui/hash";
import { RiskBadge, StatusBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { pathOf } from "@/lib/client/client";
import type { CaseSummaryView } from "@/lib/client/views";
import { approvalOf, outcomeOf } from "@/lib/search/approval";
import { CaseErasures } from "./case-erasures";
import { CaseNotes } from "./case-notes";

/** What the headers still say of a case whose evidence or decision is gone. */
export function ErasedCase({ summary }: { summary: CaseSummaryView }): ReactNode {
  const { id, run, role, tool, status, risk, time } = summary;
  const found = useAnswer("listCases", { query: { case: id } }).data?.cases[0];
  return (
    <div className="flex max-w-3xl flex-col gap-6">
      <header className="flex flex-col gap-2">
        <h1 className="text-lg font-semibold tracking-tight sm:text-[1.375rem] sm:leading-8">An erased case</h1>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted">
          <StatusBadge status={status} />
          <RiskBadge risk={risk} />
          <span className="min-w-0">
            <AgentText className="text-ink" text={role} /> proposed{" "}
            <AgentText className="font-mono text-xs text-ink" text={tool} /> <Ago time={time} />
          </span>
          <Hash value={id} label="case id" />
          <Link href={runHref(run)} prefetch={false} className="link">
            See the run
          </Link>
          <a className="link" download={`${id}.jsonl`} href={pathOf("exportBundle", { query: { case: id } })}>
            Download what is left
          </a>
        </div>
        {found && <AgentText className="text-sm" text={`${approvalOf(found)}. ${outcomeOf(found)}.`} />}
      </header>
      <CaseErasures id={id} run={run} />
      <CaseNotes id={id} />
    </div>
  );
}
