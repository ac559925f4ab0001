import { Ban, CirclePause, Info, OctagonX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { Decision, Effect } from "@/lib/core/decision";

const EFFECTS: Record<Effect, { tone: Tone; icon: LucideIcon }> = {
  note: { tone: "neutral", icon: Info },
  hold: { tone: "wait", icon: CirclePause },
  deny: { tone: "stop", icon: Ban },
  halt: { tone: "stop", icon: OctagonX },
};

export function Findings({ decision: { findings, status }, held }: { decision: Decision; held: boolean }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Section title={status === "allowed" ? "Notes" : `Why it ${held ? "is" : "was"} ${status}`}>
      <div className="card divide-y overflow-hidden">
        <Capped items={findings} first={20} noun="finding">
          {({ effect, rule, message, evidence }, index) => {
            const { tone, icon: Icon } = EFFECTS[effect];
            return (
              <div key={index} className="flex gap-3 px-4 py-3">
                <Icon className={`mt-0.75 ${TONE_TEXT[tone]}`} />
                <div className="min-w-0 flex-1">
                  <div className="flex justify-between gap-x-4 max-sm:flex-col">
                    <p className="min-w-0">
                      <LongText text={message} />
                    </p>
                    <AgentText
                      className="shrink-0 font-mono text-xs leading-5.5 text-muted sm:max-w-48"
                      text={`${rule} · ${effect}`}
                    />
                  </div>
                  {evidence && (
                    <Disclosure summary="Evidence">
                      <JsonView value={evidence} />
                    </Disclosure>
                  )}
                </div>
              </div>
            );
          }}
        </Capped>
      </div>
    </Section>
  );
}
