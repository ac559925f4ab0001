"use client";

import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { PendingMotions } from "@/components/motions/pending-motions";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Loaded } from "@/components/ui/states";
import { Together } from "@/components/ui/together";
import { ValueTable } from "@/components/ui/value-table";
import { concludedIn } from "@/lib/client/case-file";
import type { CaseFileView } from "@/lib/client/views/cases";
import { CONNECT_TOOL, confinementOf } from "@/lib/schema/confinement";

import { ActualChanges } from "./actual-changes";
import { Background } from "./background";
import { CaseCourt } from "./case-court";
import { CaseErasures } from "./case-erasures";
import { isGone, useCaseFile } from "./case-file";
import { CaseHeading } from "./case-heading";
import { CaseNotes } from "./case-notes";
import { CaseRecord } from "./case-record";
import { CaseReplay } from "./case-replay";
import { Correction } from "./correction";
import { Effects } from "./effects";
import { ErasedCase } from "./erased-case";
import { Findings } from "./findings";
import { GuessedTool } from "./guessed-tool";
import { MakeTest } from "./make-test";
import { Outcome } from "./outcome";
import { PredictedChanges } from "./predicted-changes";
import { useQueue } from "./queue";
import { QueueBar } from "./queue-bar";
import { useReading } from "./reading";
import { SigningPanel } from "./signing-panel";
import { Targets } from "./targets";

export function Case({ id }: { id: string }): ReactNode {
  const query = useCaseFile(id);
  const left = useAnswer("listErasures", { id }).data;
  const motions = useAnswer("listMotions");
  const queue = useQueue(id);
  return (
    <>
      <QueueBar queue={queue} />
      {left && isGone(left.erasures) ? (
        <ErasedCase summary={left.case} />
      ) : (
        <>
          {!query.data && <h1 className="sr-only">Case</h1>}
          <Together queries={[motions]}>
            <Loaded query={query}>{(file) => <CaseFile file={file} next={queue.next} />}</Loaded>
          </Together>
        </>
      )}
    </>
  );
}

/** The action, sentence, findings and diff come from the blobs that a signature covers, and from nowhere else. */
function CaseFile({ file, next }: { file: CaseFileView; next?: string }): ReactNode {
  // A hearing that arrives later is more to read.
  const { reading, args, end } = useReading(file.case.court?.state ?? "");
  const { action, facts, run } = file.evidence.value;
  const { says, kind, risk, targets, diff } = file.decision.value;
  const { id, status } = file.case;
  // A target that came from what the agent read is the thing to see before any scrolling.
  const isPlanted = targets.some(({ origin }) => origin.from === "content");
  // A sandbox asks in a run of its own, which has read nothing, so nothing is known of where a host came from.
  const origins = action.tool !== CONNECT_TOOL && <Targets run={run} targets={targets} />;
  // For a tool that writes a file, the diff is the effect, and belongs above the fold.
  const isEdit = kind === "write" && diff.files.length > 0;
  const effects = (
    <>
      <Effects
        decision={file.decision.value}
        waits={status === "held"}
        account={file.account}
        facts={facts}
        workspace={file.workspace}
      />
      <GuessedTool file={file} />
    </>
  );
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-6 lg:grid-cols-[minmax(0,1fr)_18.5rem]">
      <CaseHeading
        title={<LongText text={says} chars={240} lines={3} />}
        summary={{ ...file.case, tool: action.tool, risk }}
        seq={file.entries[0]?.entry.seq}
        confined={confinementOf(facts, file.decision.value)}
      />

      <div className="flex flex-col gap-6">
        <PendingMotions
          title="A waiver awaits a signature"
          only={(motion) => motion.type === "waive" && motion.case === id}
        />
        <Correction file={file} />
        <Background file={file} />
        {isPlanted && origins}
        <ActualChanges file={file} />
        {!isEdit && effects}
        <Findings decision={concludedIn(file)} tense={status === "held" ? "is" : "was"} />
        {!isPlanted && origins}
        <PredictedChanges file={file} />
        {isEdit && effects}
        <Section
          title="Arguments"
          lead={
            <>
              Exactly what <AgentText className="font-mono text-xs" text={action.tool} /> is given.
            </>
          }
        >
          {Object.keys(action.args).length > 0 ? (
            <div ref={args}>
              <ValueTable values={action.args} noun="argument" />
            </div>
          ) : (
            <p className="text-sm text-muted">The tool is called without arguments.</p>
          )}
        </Section>
        <CaseCourt file={file} />
        <div ref={end} className="-mt-6" />
      </div>

      <div className="lg:sticky lg:top-14 lg:row-span-2">
        <SigningPanel file={file} reading={reading} next={next} />
      </div>

      <div className="flex flex-col gap-6">
        {status !== "held" && <Outcome file={file} />}
        <CaseRecord file={file} />
        <CaseReplay file={file} />
        <MakeTest id={id} />
        <CaseNotes id={id} />
        {status !== "held" && <CaseErasures id={id} run={run} />}
      </div>
    </div>
  );
}
