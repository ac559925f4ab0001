import type { ReactNode } from "react";
import { PassageQuote } from "@/components/origin/passage-quote";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { EFFECTS } from "@/components/ui/status-badge";
import { TONE_TEXT } from "@/components/ui/tone";
import { statusOf } from "@/lib/judge/weigh";
import { PIN_RULE, RESERVED_ID, type Decision } from "@/lib/schema/decision";
import { passageSchema } from "@/lib/schema/origin";
import { DefinitionDiff } from "./definition-diff";

export function Findings({
  decision: { findings, status, enforced },
  tense,
}: {
  decision: Decision;
  tense: "is" | "was" | "would be";
}): ReactNode {
  if (findings.length === 0) return null;
  const deserved = enforced ? status : statusOf(findings);
  return (
    <Section title={deserved === "allowed" ? "Notes" : `Why it ${enforced ? tense : "would have been"} ${deserved}`}>
      <div className="card divide-y overflow-hidden">
        <Capped items={findings} first={20} noun="finding">
          {({ effect, rule, message, evidence }, index) => {
            const { tone, icon: Icon } = EFFECTS[effect];
            const passage = passageSchema.safeParse(evidence?.passage).data;
            return (
              <div key={index} className="flex gap-3 px-4 py-3">
                <Icon className={`mt-0.75 ${TONE_TEXT[tone]}`} />
                <div className="min-w-0 flex-1">
                  <div className="flex justify-between gap-x-4 max-sm:flex-col">
                    <p className="min-w-0">
                      <LongText text={message} prose={!RESERVED_ID.test(rule)} />
                    </p>
                    <AgentText
                      className="shrink-0 font-mono text-xs leading-5.5 text-muted sm:max-w-48"
                      text={effect === "hold" && deserved === "held" ? rule : `${rule} · ${effect}`}
                    />
                  </div>
                  {passage && (
                    <div className="my-2">
                      <PassageQuote
                        passage={passage}
                        tone={tone}
                        how={passage.encoding && `decoded from ${passage.encoding}`}
                      />
                    </div>
                  )}
                  {rule === PIN_RULE && evidence && <DefinitionDiff evidence={evidence} />}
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
