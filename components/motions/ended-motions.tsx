import { PenOff } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { FormDialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { ReasonField } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Ago } from "@/components/ui/time";
import { ValueTable } from "@/components/ui/value-table";
import { names } from "@/lib/base/text";
import { endMotion } from "@/lib/client/signing";
import type { EndedMotionView, MotionView } from "@/lib/client/views/governance";
import type { EndStatement } from "@/lib/schema/statement";

const STATUSES = { superseded: "Superseded", lapsed: "Lapsed", withdrawn: "Withdrawn", declined: "Declined" };
const VERBS = { withdraw: "Withdraw", decline: "Decline" };

export function EndedMotions({ motions }: { motions: EndedMotionView[] }): ReactNode {
  if (motions.length === 0) return null;
  return (
    <Section
      title="Not carried"
      lead="These motions had no effect. Each is listed for two weeks from when it was made."
    >
      <div className="card divide-y overflow-hidden">
        <Capped items={motions} first={3} noun="motion">
          {({ id, status, says, why, signatures, time, statement }) => (
            <div key={id} className="flex gap-3 px-4 py-3">
              <PenOff className="mt-0.75 text-muted" />
              <div className="min-w-0 flex-1">
                <p className="flex flex-wrap items-center gap-x-2 font-medium">
                  <Badge>{STATUSES[status]}</Badge>
                  <LongText text={says} chars={300} lines={3} />
                </p>
                <p className="text-sm">
                  <LongText text={why} chars={300} lines={3} prose />
                </p>
                <p className="text-sm text-muted">
                  <AgentText text={`Signed by ${names(signatures)}`} /> · <Ago time={time} />
                </p>
                <Disclosure summary="What was proposed">
                  <ValueTable values={statement} noun="field" />
                </Disclosure>
              </div>
            </div>
          )}
        </Capped>
      </div>
    </Section>
  );
}

export function EndMotion({ motion, how }: { motion: MotionView; how: EndStatement["type"] }): ReactNode {
  const { signatory } = useMe();
  return (
    <FormDialog
      trigger={<Button look="stop">{VERBS[how]}…</Button>}
      title={`${VERBS[how]} this motion`}
      lead={<LongText text={motion.says} />}
      submit={`${VERBS[how]} it`}
      look="stop"
      act={(field) => endMotion(signatory, { type: how, motion: motion.id, reason: field("reason") })}
    >
      <ReasonField hint="Shown to its signers, and part of what you sign. The motion can be made afresh." />
    </FormDialog>
  );
}
