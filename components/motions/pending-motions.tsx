import { PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { ValueTable } from "@/components/ui/value-table";
import { count, names } from "@/components/ui/wording";
import { second } from "@/lib/client/signing";
import type { MotionView } from "@/lib/client/views";
import { Amendment } from "./amendment";

export function PendingMotions(): ReactNode {
  const { data, error, refetch } = useAnswer("listMotions");
  if (!data) return <Failure error={error} retry={refetch} />;
  if (data.motions.length === 0) return null;
  return (
    <Section title="Awaiting the quorum" lead="These take effect once enough security officers or owners have signed.">
      <ul className="card divide-y">
        {data.motions.map((motion) => (
          <MotionRow key={motion.id} motion={motion} />
        ))}
      </ul>
    </Section>
  );
}

function MotionRow({ motion }: { motion: MotionView }): ReactNode {
  const me = useMe();
  const { statement, says, signatures, missing, time } = motion;
  const maySign = me.may("govern") && !signatures.some(({ id }) => id === me.id);
  const whole = (
    <div className="flex flex-col gap-4">
      {statement.type === "amend" && <Amendment statement={statement} />}
      <ValueTable values={statement} noun="field" />
    </div>
  );
  return (
    <li className="flex flex-wrap gap-3 px-4 py-3">
      <PenLine className="mt-0.75 text-wait" />
      <div className="min-w-0 flex-1 basis-48">
        <p className="font-medium">
          <LongText text={says} chars={300} lines={3} />
        </p>
        <p className="text-sm text-muted">
          <AgentText text={`Signed by ${names(signatures)}`} /> · needs {count(missing, "more signature")} ·{" "}
          <Ago time={time} />
        </p>
        {!maySign && <Disclosure summary="The statement">{whole}</Disclosure>}
      </div>
      {maySign && (
        <FormDialog
          wide
          trigger={<Button>Review</Button>}
          title="Sign this motion"
          lead={<LongText text={says} />}
          submit="Sign the motion"
          act={() => second(me.signatory, statement)}
        >
          {whole}
        </FormDialog>
      )}
    </li>
  );
}
