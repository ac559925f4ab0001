import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Notice } from "@/components/ui/notice";
import { oneLine } from "@/components/ui/one-line";
import type { Problem } from "@/lib/lab/recap/logs";

export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <div className="flex flex-col gap-1.5">
      <Capped items={problems.toSorted((a, b) => a.severity.localeCompare(b.severity))} first={3} noun="problem">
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
  );
}
