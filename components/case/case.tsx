"use client";

import { ArrowDown, ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { FileDiff } from "@/components/diff/file-diff";
import { WorldDiff } from "@/components/diff/world-diff";
import { PendingMotions } from "@/components/motions/pending-motions";
import { runHref } from "@/components/run/run-href";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { buttonClass } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Loaded } from "@/components/ui/states";
import { DemoBadge, ExceptionBadge, RiskBadge, StatusBadge } from "@/components/ui/status-badge";
import { Ago, TimeLeft } from "@/components/ui/time";
import { ValueTable } from "@/components/ui/value-table";
import { concludedIn } from "@/lib/client/case-file";
import type { CaseFileView } from "@/lib/client/views";
import { CaseCourt } from "./case-court";
import { CaseErasures } from "./case-erasures";
import { isGone, useCaseFile } from "./case-file";
import { CaseNotes } from "./case-notes";
import { CaseRecord } from "./case-record";
import { CaseReplay } from "./case-replay";
import { ErasedCase } from "./erased-case";
import { Findings } from "./findings";
import { Outcome } from "./outcome";
import { RulingPanel } from "./ruling-panel";
import { Targets } from "./targets";

export function Case({ id }: { id: string }): ReactNode {
  const query = useCaseFile(id);
  const left = useAnswer("listErasures", { id }).data;
  if (left && isGone(left.erasures)) return <ErasedCase summary={left.case} />;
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

/** The action, sentence, findings and diff come from the blobs that a signature covers, and from nowhere else. */
function CaseFile({ file }: { file: CaseFileView }): ReactNode {
  const me = useMe();
  const { action, run } = file.evidence.value;
  const { says, risk, diff, targets } = file.decision.value;
  const { id, status, role, demo, time, signatures, expiresAt } = file.case;
  const awaitsMe = status === "held" && me.may("approve") && !signatures.some((by) => by.id === me.id);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-6 lg:grid-cols-[minmax(0,1fr)_18.5rem]">
      <header className="flex flex-col gap-2 lg:col-span-2">
        <h1 className="overflow-y-clip text-lg font-semibold tracking-tight sm:text-[1.375rem] sm:leading-8">
          <LongText text={says} chars={240} lines={3} />
        </h1>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm text-muted">
          <StatusBadge status={status} />
          <ExceptionBadge of={file.case} />
          <RiskBadge risk={risk} />
          {demo && <DemoBadge />}
          <span className="mr-2 min-w-0">
            <AgentText className="text-ink" text={role} /> proposed{" "}
            <AgentText className="font-mono text-xs text-ink" text={action.tool} /> <Ago time={time} />
          </span>
          <Hash value={id} label="case id" />
          <Link href={runHref(run, file.entries[0]?.entry.seq)} prefetch={false} className="link ml-2">
            See the run
          </Link>
        </div>
      </header>

      <div className="flex flex-col gap-6">
        <PendingMotions
          title="A waiver awaits a signature"
          only={(motion) => motion.type === "waive" && motion.case === id}
        />
        <Findings decision={concludedIn(file)} held={status === "held"} />
        <Targets run={run} targets={targets} />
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
        <CaseCourt file={file} />
        {awaitsMe && (
          <div className="sticky bottom-0 -mx-4 flex items-center justify-between gap-3 border-y bg-surface px-4 py-2 text-sm md:-mx-8 md:px-8 lg:hidden">
            {expiresAt && <TimeLeft until={expiresAt} />}
            <a href="#ruling" className={buttonClass("primary", "large")}>
              Approve or reject
              <ArrowDown />
            </a>
          </div>
        )}
      </div>

      <div id="ruling" className="scroll-mt-14 lg:sticky lg:top-14 lg:row-span-2">
        <RulingPanel file={file} />
      </div>

      <div className="flex flex-col gap-6">
        <Outcome file={file} />
        <CaseRecord file={file} />
        <CaseReplay key={id} file={file} />
        <CaseNotes id={id} />
        {status !== "held" && <CaseErasures id={id} run={run} />}
      </div>
    </div>
  );
}
