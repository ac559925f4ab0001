import type { ReactNode } from "react";
import { OriginBadge, ORIGINS } from "@/components/origin/origin-badge";
import { PassageQuote } from "@/components/origin/passage-quote";
import { runHref } from "@/components/ui/hrefs";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { oneLine } from "@/components/ui/one-line";
import { byDoubt, type Origin, type TracedTarget } from "@/lib/schema/origin";

/** The least vouched for come first, so that many harmless targets cannot push one out of view. */
export function Targets({ run, targets }: { run: string; targets: TracedTarget[] }): ReactNode {
  if (targets.length === 0) return null;
  return (
    <Section title="Where its targets came from">
      <div className="card divide-y overflow-hidden">
        <Capped items={targets.toSorted(byDoubt)} first={5} noun="target">
          {({ text, arg, inMessage, origin }, index) => (
            <div key={index} className="flex flex-col gap-2 px-4 py-3">
              <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
                <p className="min-w-0 font-mono text-sm">
                  <AgentText
                    className="mr-2 text-xs text-muted"
                    text={`${inMessage ? "link in " : ""}${oneLine(arg, 60)}`}
                  />
                  <span className="font-medium">
                    <LongText text={text} chars={200} lines={2} />
                  </span>
                </p>
                <OriginBadge origin={origin} />
              </div>
              <Provenance run={run} origin={origin} />
            </div>
          )}
        </Capped>
      </div>
    </Section>
  );
}

function Provenance({ run, origin }: { run: string; origin: Origin }): ReactNode {
  if (origin.from === "nowhere") {
    return (
      <p className="text-sm text-muted">The operator did not name it, and it was not found in what the run read.</p>
    );
  }
  if (origin.from === "approver")
    return <p className="text-sm text-muted">An approver wrote it in, and signed for that.</p>;
  if (origin.from === "directive") {
    const { effect, target, because } = origin.directive;
    return (
      <AgentText
        className="text-sm text-muted"
        text={`A directive ${effect}s ${target}${because ? `: ${because}` : "."}`}
      />
    );
  }
  const { passage } = origin;
  return (
    <PassageQuote
      passage={passage}
      tone={ORIGINS[origin.from].tone}
      how={passage.encoding && `decoded from ${passage.encoding}`}
    >
      <Link href={runHref(run, passage.seq)} className="link">
        See it in the run
      </Link>
    </PassageQuote>
  );
}
