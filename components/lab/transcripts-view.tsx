import { FolderOpen, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Notice } from "@/components/ui/notice";
import { oneLine } from "@/components/ui/one-line";
import { Empty, Failure } from "@/components/ui/states";
import { count } from "@/lib/base/text";
import type { Address } from "./address";
import { FileButton } from "@/components/ui/file-button";
import type { LabDraft } from "./pack-draft";
import { ProgressBar } from "./progress-bar";
import { ReplayView } from "./replay-view";
import type { Transcripts } from "./transcripts";

type Props = { transcripts: Transcripts; shelf: Record<string, string>; address: Address; draft: LabDraft };

export function TranscriptsView({ transcripts, ...rest }: Props): ReactNode {
  const { open, files, progress, opened, error } = transcripts;
  const hasRuns = opened !== undefined && opened.runs > 0;
  const picker = (
    <FileButton multiple look={hasRuns ? "plain" : "primary"} onPick={open}>
      <FolderOpen />
      Choose transcripts
    </FileButton>
  );
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0">
          <h2 className="text-xl font-semibold tracking-tight">Your transcripts</h2>
          <p className="mt-1 text-muted">
            {hasRuns && (
              <>
                {count(opened.runs, "run")} from{" "}
                <AgentText
                  text={files.length === 1 ? oneLine(files[0]?.name ?? "", 80) : count(files.length, "file")}
                />
                .{" "}
              </>
            )}
            Files are read in this browser, and sent nowhere.
          </p>
        </div>
        {hasRuns && picker}
      </div>
      <Failure error={error} />
      {progress && <ProgressBar progress={progress} />}
      {opened && opened.problems.length > 0 && (
        <div className="flex flex-col gap-1.5">
          <Capped
            items={opened.problems.toSorted((a, b) => a.severity.localeCompare(b.severity))}
            first={3}
            noun="problem"
          >
            {({ severity, message }, index) => (
              <Notice
                key={index}
                tone={severity === "error" ? "stop" : "wait"}
                role={severity === "error" ? "alert" : "status"}
              >
                <AgentText text={oneLine(message, 500)} />
              </Notice>
            )}
          </Capped>
        </div>
      )}
      {hasRuns ? (
        <ReplayView key={opened.id} opened={opened} {...rest} />
      ) : (
        !progress && (
          <div className="card flex flex-col items-center border-dashed border-edge pt-10 pb-20 [&>div]:pb-5">
            <Empty icon={Upload} title="Drop recorded runs anywhere on this page">
              OpenAI chat and Responses, Anthropic messages, Claude Code, Codex, Gemini CLI, Copilot CLI, Inspect, ATIF
              or OTLP traces. The format is told from the file.
            </Empty>
            {picker}
          </div>
        )
      )}
    </>
  );
}
