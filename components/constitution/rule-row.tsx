import { max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { count } from "@/lib/encoding/count";

function Firings({ rule }: { rule: string }): ReactNode {
  const { data, error } = useAnswer("getUsage");
  if (!data) return error && "Count unavailable";
  const fired = data.rules.find(({ name }) => name === rule)?.count ?? 0;
  if (fired === 0) return "Never fired";
  const width = scaleLinear([0, max(data.rules, (one) => one.count) ?? 1], [0, 100]);
  return (
    <>
      <span className="text-ink">Fired in {count(fired, "case")}</span>
      <span
        className="block h-1 min-w-1 rounded-full bg-muted max-sm:hidden sm:ml-auto"
        style={{ width: `${width(fired)}%` }}
      />
    </>
  );
}

/** A principle, a sentinel rule or a pack's rule, with how often it has fired. */
export function RuleRow({
  id,
  wide = false,
  children,
}: {
  id: string;
  wide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-1 px-4 py-3 text-sm">
      <AgentText
        className={`font-mono text-xs leading-5.5 font-medium max-sm:flex-1 ${wide ? "sm:w-32" : "sm:w-9"}`}
        text={id}
      />
      <div className="flex min-w-0 flex-col gap-1 max-sm:order-last max-sm:w-full sm:flex-1">{children}</div>
      <p className="text-right text-xs leading-5.5 text-muted tabular-nums sm:w-32">
        <Firings rule={id} />
      </p>
    </div>
  );
}
