import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { oneLine } from "@/components/ui/one-line";
import { DemoBadge, StatusBadge } from "@/components/ui/status-badge";
import { Moment } from "@/components/ui/time";
import { WhoseLine } from "@/components/ui/whose";
import type { FoundCase } from "@/lib/client/views/cases";
import { outcomeOf } from "@/lib/report/search-csv";

type Props = { found: FoundCase; first: boolean };

function Row({ href, first, children }: { href: string; first: boolean; children: ReactNode }): ReactNode {
  return (
    <Link
      href={href}
      className={`flex gap-x-4 gap-y-1 overflow-hidden px-4 py-2.5 text-sm -outline-offset-2 hover:bg-sunken/60 focus-visible:rounded-lg max-lg:flex-col ${first ? "" : "border-t"}`}
    >
      {children}
    </Link>
  );
}

export function FoundRow({ found, first }: Props): ReactNode {
  const { id, time, state, says, role, tool, rules, destructive, demo } = found;
  return (
    <Row href={`/cases/${id}`} first={first}>
      <span className="flex shrink-0 items-start gap-1.5 lg:w-21">
        <StatusBadge status={state.name} />
      </span>
      <span className="flex min-w-0 flex-1 flex-col gap-0.5">
        <AgentText className="font-medium" text={oneLine(says)} />
        <span className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <Moment time={time} />
          <WhoseLine of={found} />
          <AgentText
            text={[oneLine(role, 30), oneLine(tool, 40), ...rules.map((rule) => oneLine(rule, 30))].join(" · ")}
          />
          {destructive && <Badge icon={Trash2}>Destructive</Badge>}
          {demo && <DemoBadge />}
        </span>
      </span>
      <span className="flex shrink-0 flex-col gap-0.5 lg:w-64">
        <AgentText text={state.decision} />
        {!state.decision.startsWith(outcomeOf(found)) && (
          <AgentText className="text-xs text-muted" text={outcomeOf(found)} />
        )}
      </span>
    </Row>
  );
}

/** A run, by its first instruction and the newest of its cases that match. */
export function RunRow({ found, first }: Props): ReactNode {
  const { run, time, says } = found;
  const { data: opening } = useQuery({
    queryKey: ["opening", run],
    queryFn: async () => (await client.call("listSteps", { id: run, query: { limit: 1 } })).steps[0] ?? null,
    staleTime: "static",
  });
  return (
    <Row href={`/runs/${run}`} first={first}>
      <span className="flex min-w-0 flex-1 flex-col gap-0.5">
        {/* One line whatever it holds, since it comes after the row is laid out. */}
        <AgentText
          className="line-clamp-1 text-left font-medium break-all"
          text={oneLine((opening && "text" in opening && opening.text) || run)}
          prose
        />
        <AgentText className="text-xs text-muted" text={`Newest match: ${oneLine(says)}`} />
      </span>
      <span className="flex shrink-0 flex-col gap-0.5 lg:w-64">
        <WhoseLine of={found} />
        <span className="text-xs text-muted">
          <Moment time={time} />
        </span>
      </span>
    </Row>
  );
}
