import { ArrowLeft, Files, FolderOpen, ListOrdered, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FileButton } from "@/components/ui/file-button";
import { Notice } from "@/components/ui/notice";
import { oneLine } from "@/components/ui/one-line";
import { Empty, Failure } from "@/components/ui/states";
import { count } from "@/lib/base/text";
import { NO_SESSIONS } from "@/lib/lab/recap/wording";
import { visit, type Address } from "./address";
import type { LabDraft } from "./pack-draft";
import { Problems } from "./problems";
import { ProgressBar } from "./progress-bar";
import { RecapView } from "./recap-view";
import { ReplayView } from "./replay-view";
import type { Transcripts } from "./transcripts";

type Props = { transcripts: Transcripts; shelf: Record<string, string>; address: Address; draft: LabDraft };

export function TranscriptsView({ transcripts, ...rest }: Props): ReactNode {
  const { open, chosen, isRecap, progress, recap, opened, error } = transcripts;
  const { address } = rest;
  const log = chosen?.files[address.log ?? -1];
  const [first, ...others] = log ? [log] : (chosen?.files ?? []);
  const hasRuns = opened !== undefined && opened.runs > 0;
  const hasSessions = recap !== undefined && recap.sessions + recap.subagents > 0;
  const isEmpty = !hasRuns && !hasSessions;
  const pickers = (
    <>
      <FileButton folder look={isEmpty ? "primary" : "plain"} onPick={open}>
        <FolderOpen />
        Choose a folder
      </FileButton>
      <FileButton multiple onPick={open}>
        <Files />
        Choose transcripts
      </FileButton>
    </>
  );
  const show = (isWanted: boolean) => () => visit({ files: true, of: address.of, recap: isWanted });
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-72">
          <h2 className="text-xl font-semibold tracking-tight">
            {hasRuns ? "Your transcripts" : "What did my agents do?"}
          </h2>
          <p className="mt-1 text-muted">
            {hasRuns && (
              <>
                {count(opened.runs, "run")} from{" "}
                <AgentText
                  text={others.length === 0 ? oneLine(first?.path ?? "", 160) : count(others.length + 1, "file")}
                />
                .{" "}
              </>
            )}
            Files are read in this browser, and sent nowhere.
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {log ? (
            <Button onClick={show(!chosen.isFolder)}>
              <ArrowLeft />
              Back to the recap
            </Button>
          ) : (
            !isEmpty && (
              <>
                {!chosen?.isFolder && (
                  <Button onClick={show(!isRecap)}>
                    <ListOrdered />
                    {isRecap ? "Replay every run" : "Recap"}
                  </Button>
                )}
                {pickers}
              </>
            )
          )}
        </div>
      </div>
      <Failure error={error} />
      {progress && <ProgressBar progress={progress} />}
      {!chosen && address.of !== undefined && (
        <Notice>A link holds no transcripts. Choose the same files or folder, and its view will open.</Notice>
      )}
      {recap && !hasSessions && !progress && <Notice tone="wait">{NO_SESSIONS}</Notice>}
      <Problems problems={(hasSessions ? undefined : (opened ?? recap))?.problems ?? []} />
      {hasSessions && <RecapView recap={recap} address={address} isWhole={!progress} />}
      {hasRuns && <ReplayView key={opened.id} opened={opened} {...rest} />}
      {isEmpty && !progress && (
        <div className="card flex flex-col items-center gap-4 border-dashed border-edge px-4 pt-6 pb-14 text-center [&>div]:pb-0">
          <Empty icon={Upload} title="Drop a folder of logs anywhere on this page">
            See the riskiest things that happened, the secrets that were read, and how often the gate would have asked.
          </Empty>
          <div className="flex flex-wrap justify-center gap-2">{pickers}</div>
          <p className="max-w-lg text-sm text-muted">
            Claude Code keeps its logs in <code>~/.claude/projects</code>, and Codex in <code>~/.codex/sessions</code>.
            To see hidden folders, press ⌘⇧. on a Mac or Ctrl+H on Linux. Your browser may call this an upload.
          </p>
          <p className="max-w-lg text-sm text-muted">
            Logs of Gemini CLI and Copilot CLI open too, as do OpenAI, Anthropic, Inspect, ATIF and OTLP transcripts.
          </p>
        </div>
      )}
    </>
  );
}
