import { OctagonX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { ReasonField } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { HaltView } from "@/lib/client/views";
import { describeScope } from "@/lib/core/halt";
import { whoMay } from "@/lib/people/kind";

export function StandingHalts(): ReactNode {
  const { data, error, refetch } = useAnswer("listHalts");
  if (!data) return <Failure error={error} retry={refetch} />;
  if (data.halts.length === 0) return null;
  return (
    <Section title="Standing halts" lead={`Each stands until ${whoMay("govern")} signs a retraction.`}>
      <div className="card divide-y overflow-hidden">
        <Capped items={data.halts} first={5} noun="halt">
          {(halt) => <HaltRow key={halt.id} halt={halt} />}
        </Capped>
      </div>
    </Section>
  );
}

function HaltRow({ halt }: { halt: HaltView }): ReactNode {
  const me = useMe();
  const scope = describeScope(halt.scope);
  return (
    <div className="flex gap-3 px-4 py-3">
      <OctagonX className="mt-0.75 text-stop" />
      <div className="min-w-0 flex-1">
        <AgentText className="font-medium" text={`Stops ${scope}`} />
        <p className="text-sm">
          <LongText text={halt.reason} chars={300} lines={3} />
        </p>
        <p className="text-sm text-muted">
          {halt.by && <AgentText text={`By ${halt.by.name}, `} />}
          {halt.case && (
            <Link href={`/cases/${halt.case}`} className="link mr-1">
              Caused by a case
            </Link>
          )}
          <Ago time={halt.time} />
        </p>
      </div>
      {me.may("govern") && (
        <MotionDialog
          trigger={<Button>Retract</Button>}
          title="Retract this halt"
          lead={<AgentText text={`This lifts the halt on ${scope}. What it voided stays void.`} />}
          submit="Sign the retraction"
          draft={(field) => ({ type: "retract", halt: halt.id, reason: field("reason") })}
        >
          <ReasonField hint="Why it is safe to go on. This is part of what you sign." />
        </MotionDialog>
      )}
    </div>
  );
}
