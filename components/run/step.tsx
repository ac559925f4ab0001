import { OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { Because } from "@/components/ui/because";
import { CourtNote } from "@/components/court/court-note";
import { OriginBadge } from "@/components/origin/origin-badge";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Capped } from "@/components/ui/capped";
import { Link } from "@/components/ui/link";
import { oneLine } from "@/components/ui/one-line";
import { ExceptionBadge, FilesBadge, StatusBadge } from "@/components/ui/status-badge";
import { Moment } from "@/components/ui/time";
import type { StepView } from "@/lib/client/routes/history";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import type { Citation } from "./citations";
import { StepChanges } from "./step-changes";
import { StepText } from "./step-text";

const VERBS = { instruction: "From", observation: "Read from", result: "Result of", failure: "Failure of" };

type Props = { step: StepView; cited: Citation[]; loadText: (seq: number) => Promise<string>; linked: boolean };

function Heading({ time, children }: { time: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-start justify-between gap-4">
      <p className="flex min-h-5.5 min-w-0 flex-wrap items-center gap-x-2 gap-y-1">{children}</p>
      <span className="text-xs leading-5.5 text-muted max-sm:hidden">
        <Moment time={time} isBrief />
      </span>
    </div>
  );
}

export function Step({ step, cited, loadText, linked }: Props): ReactNode {
  const title = (text: string, href: string): ReactNode => {
    const words = <AgentText className="font-medium" text={oneLine(text, 240)} />;
    return linked ? (
      <Link href={href} className="link min-w-0">
        {words}
      </Link>
    ) : (
      words
    );
  };
  return (
    <div className="flex flex-col gap-1.5 text-sm">
      {step.kind === "halt" ? (
        <Heading time={step.time}>
          <Badge tone="stop" icon={OctagonX}>
            {step.halt.retracted ? "Halt, since retracted" : "Halt"}
          </Badge>
          {title(step.halt.reason, `/halts/${step.halt.id}`)}
        </Heading>
      ) : step.kind === "case" ? (
        <>
          <Heading time={step.time}>
            <StatusBadge status={step.case.state.name} />
            {title(step.case.says, `/cases/${step.case.id}`)}
            <ExceptionBadge of={step.case} />
            <FilesBadge of={step.case} />
            <CourtNote court={step.case.court} />
            {step.case.state.by.length > 0 && (
              <AgentText className="min-w-0 text-muted" text={step.case.state.decision} />
            )}
          </Heading>
          <Because of={step.case} chars={240} />
          <Capped items={step.case.tool === CONNECT_TOOL ? [] : step.targets} first={3} noun="target">
            {({ text, origin }, index) => (
              <p key={index} className="flex flex-wrap items-center gap-x-2">
                <AgentText className="min-w-0 font-mono text-xs" text={oneLine(text, 120)} />
                <OriginBadge origin={origin} />
              </p>
            )}
          </Capped>
          <StepChanges step={step} />
        </>
      ) : (
        <>
          <Heading time={step.time}>
            <span className="min-w-0 text-muted">
              {VERBS[step.kind]} <AgentText className="font-medium text-ink" text={oneLine(step.source, 200)} />
            </span>
            <span className="text-xs text-muted">Tier {step.tiers.join(" and ")}</span>
          </Heading>
          <StepText beginning={step.text} length={step.length} cited={cited} load={() => loadText(step.seq)} />
        </>
      )}
    </div>
  );
}
