import Link from "next/link";
import type { ReactNode } from "react";
import { runHref } from "@/components/run/run-href";
import { AgentText } from "@/components/ui/agent-text";
import { Hash } from "@/components/ui/hash";
import { RiskBadge, StatusBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { names } from "@/components/ui/wording";
import { pathOf } from "@/lib/client/client";
import type { CaseSummaryView } from "@/lib/client/views";
import { CaseErasures } from "./case-erasures";
import { CaseNotes } from "./case-notes";

/** What the headers still say of a case whose evidence or decision is gone. */
export function ErasedCase({ summary }: { summary: CaseSummaryView }): ReactNode {
  const { id, run, role, tool, status, risk, time, signatures } = summary;
  return (
    <div className="flex max-w-3xl flex-col gap-6">
      <header className="flex flex-col gap-2">
        <h1 className="text-lg font-semibold tracking-tight sm:text-[1.375rem] sm:leading-8">An erased case</h1>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-muted">
          <StatusBadge status={status} />
          <RiskBadge risk={risk} />
          <span className="mr-2 min-w-0">
            <AgentText className="text-ink" text={role} /> proposed{" "}
            <AgentText className="font-mono text-xs text-ink" text={tool} /> <Ago time={time} />
            {signatures.length > 0 && <AgentText text={`, approved by ${names(signatures)}`} />}
          </span>
          <Hash value={id} label="case id" />
          <Link href={runHref(run)} prefetch={false} className="link ml-2">
            See the run
          </Link>
          <a className="link ml-2" download={`${id}.jsonl`} href={pathOf("exportBundle", { query: { case: id } })}>
            Download what is left
          </a>
        </div>
      </header>
      <CaseErasures id={id} run={run} />
      <CaseNotes id={id} />
    </div>
  );
}
