"use client";

import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { FileDiff } from "@/components/diff/file-diff";
import { WorldDiff } from "@/components/diff/world-diff";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Loaded } from "@/components/ui/states";
import { DemoBadge, RiskBadge, StatusBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import { ValueTable } from "@/components/ui/value-table";
import type { CaseFileView } from "@/lib/client/views";
import { useCaseFile } from "./case-file";
import { CaseRecord } from "./case-record";
import { Findings } from "./findings";
import { Outcome } from "./outcome";
import { RulingPanel } from "./ruling-panel";

export function Case({ id }: { id: string }): ReactNode {
  const query = useCaseFile(id);
  return (
    <>
      <Link
        href="/"
        className="mb-4 flex w-fit items-center gap-1.5 rounded-sm text-sm text-muted hover:text-ink max-md:hidden"
      >
        <ArrowLeft className="size-3.5" />
        Inbox
      </Link>
      {!query.data && <h1 className="sr-only">Case</h1>}
      <Loaded query={query}>{(file) => <CaseFile file={file} />}</Loaded>
    </>
  );
}

/** The action, sentence, findings and diff come from the two blobs that a signature covers, and from nowhere else. */
function CaseFile({ file }: { file: CaseFileView }): ReactNode {
  const { action } = file.evidence.value;
  const { says, risk, diff } = file.decision.value;
  const { id, status, role, demo, time } = file.case;
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-6 lg:grid-cols-[minmax(0,1fr)_18.5rem]">
      <header className="flex flex-col gap-2 lg:col-span-2">
        <h1 className="overflow-y-clip text-lg font-semibold tracking-tight sm:text-[1.375rem] sm:leading-8">
          <LongText text={says} chars={240} lines={3} />
        </h1>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-muted">
          <StatusBadge status={status} />
          <RiskBadge risk={risk} />
          {demo && <DemoBadge />}
          <span className="mr-2 min-w-0">
            <AgentText className="text-ink" text={role} /> proposed{" "}
            <AgentText className="font-mono text-xs text-ink" text={action.tool} /> <Ago time={time} />
          </span>
          <Hash value={id} label="case id" />
        </div>
      </header>

      <div className="flex flex-col gap-6">
        <Findings decision={file.decision.value} held={status === "held"} />
        {diff.files.length + diff.world.length > 0 && (
          <Section title={file.case.capabilityState === "completed" ? "Changes" : "Proposed changes"}>
            <Capped items={diff.files} first={10} noun="path">
              {(change, index) => <FileDiff key={index} change={change} />}
            </Capped>
            {diff.world.length > 0 && <WorldDiff changes={diff.world} />}
          </Section>
        )}
        <Section title="Arguments">
          {Object.keys(action.args).length > 0 ? (
            <ValueTable values={action.args} noun="argument" />
          ) : (
            <p className="text-sm text-muted">The tool is called without arguments.</p>
          )}
        </Section>
      </div>

      <div className="lg:sticky lg:top-14 lg:row-span-2">
        <RulingPanel file={file} />
      </div>

      <div className="flex flex-col gap-6">
        <Outcome file={file} />
        <CaseRecord file={file} />
      </div>
    </div>
  );
}
