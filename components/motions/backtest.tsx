import { useMutation } from "@tanstack/react-query";
import { ArrowRight, History } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { oneLine } from "@/components/ui/one-line";
import { Failure } from "@/components/ui/states";
import { StatusBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import type { ChangedCase } from "@/lib/schema/decision";
import type { RouteInput } from "@/lib/client/routes/table";
import { count } from "@/lib/base/text";

/** Which past cases a draft would have judged otherwise. It reads the whole history, so it waits to be asked. */
export function Backtest({ draft }: { draft: RouteInput<"backtest">["body"] }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => client.call("backtest", { body: draft }),
  });
  if (!useMe().seesEverything) return null;
  return (
    <div className="card divide-y overflow-hidden text-sm">
      <div className="flex flex-wrap items-center justify-between gap-2 px-4 py-2.5">
        <p role="status" className={data ? "font-medium" : "text-muted"}>
          {data
            ? `${data.changed.toLocaleString("en")} of ${count(data.judged, "past case")} would change.`
            : isPending
              ? "Judging the history again…"
              : "See which past cases this would have changed."}
          {data?.since && " Only the latest runs were judged."}
          {data && data.changed > data.cases.length && ` The latest ${data.cases.length} are listed.`}
        </p>
        <Button size="small" busy={isPending} onClick={() => mutate()}>
          <History />
          Back-test
        </Button>
      </div>
      <Failure error={error} />
      <Capped items={data?.cases ?? []} first={8} noun="case">
        {(changed) => <Changed key={changed.case} {...changed} />}
      </Capped>
    </div>
  );
}

function Changed({ case: id, says, role, time, from, to }: ChangedCase): ReactNode {
  const rules = [
    ...to.rules.filter((rule) => !from.rules.includes(rule)),
    ...from.rules.filter((rule) => !to.rules.includes(rule)),
  ];
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
      <div className="min-w-0 flex-1 basis-56">
        {/* A new tab, so that the draft is not lost. */}
        <a className="link" href={`/cases/${id}`} target="_blank" rel="noreferrer">
          <AgentText text={oneLine(says, 160)} />
        </a>
        <p className="text-xs text-muted">
          <AgentText text={[role, ...rules].join(" · ")} /> · <Ago time={time} />
          {from.status === to.status &&
            from.approvals !== to.approvals &&
            ` · ${from.approvals} to ${count(to.approvals, "signature")}`}
          {from.court !== to.court && (to.court ? " · goes to court" : " · no longer goes to court")}
        </p>
      </div>
      <span className="flex items-center gap-1.5">
        <StatusBadge status={from.status} />
        <ArrowRight role="img" aria-label="becomes" className="size-3.5 text-muted" />
        <StatusBadge status={to.status} />
      </span>
    </div>
  );
}
