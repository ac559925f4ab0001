import type { ReactNode } from "react";
import { OriginBadge, ORIGINS } from "@/components/origin/origin-badge";
import { PassageQuote } from "@/components/origin/passage-quote";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { byDoubt, type TracedTarget } from "@/lib/schema/origin";
import { adjust } from "./address";

/** As on a case, but a passage leads to its step here, since no server knows this run. */
export function Origins({ targets }: { targets: TracedTarget[] }): ReactNode {
  if (targets.length === 0) return null;
  return (
    <Section title="Where its targets came from">
      <div className="card divide-y overflow-hidden">
        <Capped items={targets.toSorted(byDoubt)} first={3} noun="target">
          {({ text, origin }, index) => (
            <div key={index} className="flex flex-col gap-2 px-4 py-3">
              <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
                <p className="min-w-0 font-mono text-sm font-medium">
                  <LongText text={text} chars={200} lines={2} />
                </p>
                <OriginBadge origin={origin} />
              </div>
              {"passage" in origin && (
                <PassageQuote
                  passage={origin.passage}
                  tone={ORIGINS[origin.from].tone}
                  how={origin.passage.encoding && `decoded from ${origin.passage.encoding}`}
                >
                  <button type="button" className="link" onClick={() => adjust({ step: origin.passage.seq })}>
                    Go to step {origin.passage.seq + 1}
                  </button>
                </PassageQuote>
              )}
            </div>
          )}
        </Capped>
      </div>
    </Section>
  );
}
