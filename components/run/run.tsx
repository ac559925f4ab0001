"use client";

import { Download, Search } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { client } from "@/components/api/client";
import { useServerNow } from "@/components/api/clock";
import { useAnswer } from "@/components/api/queries";
import { searchHref } from "@/components/search/address";
import { AgentText } from "@/components/ui/agent-text";
import { buttonClass } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { Hash } from "@/components/ui/hash";
import { Page } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { oneLine } from "@/components/ui/one-line";
import { Failure, Loaded, Loading } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { visible } from "@/lib/base/text";
import { describeAgent } from "@/lib/client/case-wording";
import { pathOf } from "@/lib/client/client";
import type { RunView } from "@/lib/client/views/runs";
import { useMoments } from "./moments";
import { runHref } from "@/components/ui/hrefs";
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

const TITLE_CHARS = 120;

/** Its task. A gateway is told of none. */
const titleOf = (run: RunView): string =>
  run.task ? oneLine(run.task.text, TITLE_CHARS) : `A run of ${oneLine(run.agentLabel, TITLE_CHARS)}`;

export function Run({ id }: { id: string }): ReactNode {
  const query = useAnswer("getRun", { id });
  const run = query.data;
  const lead = run && (
    <>
      <AgentText className="font-medium text-ink" text={describeAgent(run)} />, <Ago time={run.time} />, as{" "}
      <AgentText text={run.role} /> through {CHANNELS[run.via]}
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
  const { seesEverything } = useMe();
  const actions = run && (
    <>
      <Link href={searchHref({ run: id })} className={buttonClass()}>
        <Search />
        Search its cases
      </Link>
      {seesEverything && (
        <a href={pathOf("exportBundle", { query: { run: id } })} download={`${id}.jsonl`} className={buttonClass()}>
          <Download />
          Download the bundle
        </a>
      )}
    </>
  );
  return (
    <Page title={run ? visible(titleOf(run)) : "Run"} lead={lead} actions={actions}>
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

  const changes = useMoments(id, hasNextPage ? (steps.at(-1)?.seq ?? 0) + 1 : Infinity);
  if (!data && error) return <Failure error={error} retry={refetch} />;
  if (!data || !changes.isFetched) return <Loading />;
  return (
    <div className="-mt-3 flex flex-col gap-3">
      <Failure error={error} retry={refetch} />
      {isSeeking && (
        <p role="status" className="text-sm text-muted">
          Finding the step… {steps.length.toLocaleString("en")} read so far.
        </p>
      )}
      <UndoOffer id={id} keptUntil={data.pages[0]?.keptUntil ?? null} />
      <WorldScrubber
        changes={changes}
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

function UndoOffer({ id, keptUntil }: { id: string; keptUntil: string | null }): ReactNode {
  const now = useServerNow();
  if (keptUntil === null || Date.parse(keptUntil) <= now) return null;
  return (
    <p className="mb-3 flex flex-wrap items-center gap-x-3 gap-y-1.5 text-sm text-muted">
      This command, in the workspace, puts files back as they were before the run:
      <CommandLine label="the command to undo this run" text={`countersign undo --run ${id}`} />
    </p>
  );
}
