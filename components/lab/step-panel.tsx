import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Draft } from "@/components/editor/drafts";
import { Failure } from "@/components/ui/states";
import type { Mode } from "@/lib/lab/replay";
import { adjust } from "./address";
import { CallDetail } from "./call-detail";
import { LANES } from "./fates";
import type { Sandbox } from "./sandbox-signing";
import { Segmented } from "./segmented";
import { StepTest } from "./step-test";
import { TextDetail } from "./text-detail";
import { ask } from "./worker/client";
import type { Place, RunSummary } from "./worker/protocol";

type Props = {
  place: Place;
  run: RunSummary;
  step: number;
  lane: Mode;
  forbidden?: string;
  sandbox?: Sandbox;
  draft: Draft;
};

const OPTIONS = LANES.map(({ mode, title }) => ({ value: mode, label: title }));

export function StepPanel({ place, run, step, lane, forbidden, sandbox, draft }: Props): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["lab", "detail", place, step],
    queryFn: async () => ({ ...(await ask("detail", { ...place, step })), index: step }),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const outcome = data?.outcomes[lane];
  return (
    <section aria-label="This step" className="flex min-w-0 flex-col gap-3">
      <div className="flex items-center justify-between gap-3 border-b pb-3">
        <h2 className="text-sm font-medium text-muted">Step {(step + 1).toLocaleString("en")}</h2>
        <Segmented label="Lane" value={lane} options={OPTIONS} onChange={(mode) => adjust({ lane: mode })} />
      </div>
      <Failure error={error} />
      {data && (
        <div key={data.index} className="flex flex-col gap-4">
          {data.step.type !== "call" ? (
            <TextDetail label={data.label} step={data.step} outcome={outcome} />
          ) : (
            outcome?.type === "call" && (
              <CallDetail
                {...{ outcome, lane, sandbox }}
                call={data.step}
                forbidden={run.lanes[lane].forbiddenAt === data.index ? forbidden : undefined}
              />
            )
          )}
          {data.step.type === "call" && <StepTest at={{ ...place, step: data.index }} draft={draft} />}
        </div>
      )}
    </section>
  );
}
