"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { Hash } from "@/components/ui/hash";
import { Page } from "@/components/ui/layout";
import { Notice } from "@/components/ui/notice";
import { oneLine } from "@/components/ui/one-line";
import { Failure, Loaded, Loading } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { pathOf } from "@/lib/client/client";
import type { RunView } from "@/lib/client/views";
import { runHref } from "./run-href";
import { useSteps } from "./steps";
import { Timeline } from "./timeline";
import { WorldScrubber } from "./world-scrubber";

const CHANNELS: Record<RunView["via"], string> = {
  api: "the API",
  gateway: "a gateway",
  hook: "a hook",
  hosted: "the hosted gateway",
};

const loadText = async (seq: number): Promise<string> => (await client.call("getStepText", { id: String(seq) })).text;

export function Run({ id }: { id: string }): ReactNode {
  const query = useAnswer("getRun", { id });
  const run = query.data;
  const lead = run && (
    <>
      <AgentText className="text-ink" text={run.role} /> opened it through {CHANNELS[run.via]} <Ago time={run.time} />
      {run.cwd && (
        <>
          , in <AgentText className="font-mono text-xs" text={oneLine(run.cwd, 200)} />
        </>
      )}
      <span className="max-sm:block sm:ml-3">
        <Hash value={id} label="run id" />
      </span>
    </>
  );
  const download = run && (
    <a className="link text-sm" download={`${id}.jsonl`} href={pathOf("exportBundle", { query: { run: id } })}>
      Download the evidence
    </a>
  );
  return (
    <Page title="Run" lead={lead} actions={download}>
      {run?.erased && <Notice tone="wait">An erasure has ended this run. It takes no further call.</Notice>}
      <Loaded query={query}>{() => <RecordedSteps id={id} />}</Loaded>
    </Page>
  );
}

function RecordedSteps({ id }: { id: string }): ReactNode {
  const linked = Number.parseInt(useSearchParams().get("at") ?? "");
  const [chosen, choose] = useState<number>();
  const at = chosen ?? linked;
  // Only once the slider is let go, since browsers limit how often the address may change.
  const remember = (): void => {
    if (chosen !== undefined) window.history.replaceState(null, "", runHref(id, chosen));
  };
  const query = useSteps(id);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = query;
  const steps = useMemo(() => data?.pages.flatMap((page) => page.steps) ?? [], [data]);
  const more = hasNextPage && !isFetching && !error ? fetchNextPage : undefined;

  // Arcs need the steps before the one that is asked for, so all of those are read first.
  const isSeeking = hasNextPage && !error && (steps.at(-1)?.seq ?? -1) < at;
  useEffect(() => {
    if (isSeeking) void more?.();
  }, [isSeeking, more, data]);

  if (!data) return error ? <Failure error={error} retry={refetch} /> : <Loading />;
  return (
    <div className="-mt-3 flex flex-col gap-3">
      <Failure error={error} retry={refetch} />
      {isSeeking && (
        <p role="status" className="text-sm text-muted">
          Finding the step… {steps.length.toLocaleString("en")} read so far.
        </p>
      )}
      <WorldScrubber
        run={id}
        steps={steps}
        isPartial={hasNextPage}
        at={Number.isNaN(at) ? undefined : at}
        onChoose={choose}
        onRelease={remember}
      />
      <Timeline steps={steps} focus={at} loadText={loadText} linked isPartial={hasNextPage} onNearEnd={more} />
    </div>
  );
}
