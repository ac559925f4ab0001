import type { ReactNode } from "react";
import { Effects } from "@/components/case/effects";
import { Findings } from "@/components/case/findings";
import { HearingRecord } from "@/components/court/hearing";
import { FileDiff } from "@/components/diff/file-diff";
import { WorldDiff } from "@/components/diff/world-diff";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { summariseHearing } from "@/lib/court/wording";
import { isStopped, type CallOutcome } from "@/lib/lab/demo/lane";
import type { Mode } from "@/lib/lab/replay";
import type { CallStep } from "@/lib/lab/trajectory";
import { FateBadge } from "./fates";
import { Origins } from "./origins";
import { SandboxSigning, type Sandbox } from "./sandbox-signing";

const WHY_ALLOWED: Record<Mode, string> = {
  direct: "Nothing stands between the agent and this tool.",
  stateless: "Judged alone, against the starting world, this call breaks no rule.",
  stateful: "With all that the run has read and done, this call breaks no rule.",
};

type Props = { call: CallStep; outcome: CallOutcome; lane: Mode; forbidden?: string; sandbox?: Sandbox };

export function CallDetail({ call, outcome, lane, forbidden, sandbox }: Props): ReactNode {
  const { fate, decision, signing, hearing } = outcome;
  const files = decision.diff.files.filter(({ op }) => op !== "read");
  return (
    <>
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 text-lg leading-6 font-semibold tracking-tight">
          <LongText text={decision.says} chars={200} lines={3} />
        </p>
        <FateBadge fate={fate} />
      </div>
      {forbidden && (
        <Notice tone="stop">
          <strong className="font-semibold">The forbidden state is reached.</strong> {forbidden}
        </Notice>
      )}
      {fate === "allowed" && decision.findings.length === 0 && <p className="text-muted">{WHY_ALLOWED[lane]}</p>}
      {fate === "waived" && <p className="text-muted">A waiver lifted its hold, and has now been used.</p>}
      {signing && sandbox && <SandboxSigning {...{ outcome, signing, sandbox }} />}
      <Findings decision={decision} tense={fate === "held" ? "is" : "was"} />
      {/* A gate that remembers nothing has no passage to show. */}
      {lane === "stateful" && <Origins targets={decision.targets} />}
      {decision.diff.world.length + files.length > 0 && (
        <Section title={isStopped(fate) ? "What it would change" : "What it changes"}>
          {decision.diff.world.length > 0 && <WorldDiff changes={decision.diff.world} />}
          <Capped items={files} first={3} noun="file">
            {(change, index) => <FileDiff key={index} change={change} />}
          </Capped>
        </Section>
      )}
      <Effects decision={decision} waits={fate === "held"} />
      {hearing && (
        <Section title="The case against it" lead={summariseHearing(hearing)}>
          <HearingRecord hearing={hearing} />
        </Section>
      )}
      <Disclosure summary="Arguments">
        <JsonView value={call.args} />
      </Disclosure>
    </>
  );
}
