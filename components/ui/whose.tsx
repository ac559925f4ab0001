import type { ReactNode } from "react";
import type { Whose } from "@/lib/client/views/people";
import { AgentText } from "./agent-text";
import { oneLine } from "./one-line";

/** The owner, the agent's label and the project, for a row of a list. */
export function WhoseLine({ of, className }: { of: Whose; className?: string }): ReactNode {
  const { owner, agentLabel, project } = of;
  // `connect` names the project in the label.
  const parts = project === null || agentLabel.endsWith(` in ${project}`) ? [agentLabel] : [agentLabel, project];
  return (
    <span className={className}>
      {[oneLine(owner.name, 60), ...parts.map((part) => oneLine(part, 40))].map((part, index) => (
        <span key={index}>
          {index > 0 && " · "}
          <AgentText text={part} />
        </span>
      ))}
    </span>
  );
}
