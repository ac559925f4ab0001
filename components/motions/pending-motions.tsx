import { PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { MotionLosses } from "./losses";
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
import { count, names } from "@/lib/base/text";
import type { RouteAnswer } from "@/lib/client/routes/table";
import { second } from "@/lib/client/signing";
import { whoMay } from "@/lib/schema/person";
import type { MotionStatement } from "@/lib/schema/statement";
import { Amendment, Loosenings } from "./amendment";
import { EndedMotions, EndMotion } from "./ended-motions";
import { Attestations, GrantTerms } from "./grant-terms";
import { WhatWouldGo } from "./retention-preview";

type Props = { title?: string; only?: (statement: MotionStatement) => boolean };

export function PendingMotions({ title = "Awaiting the quorum", only = () => true }: Props): ReactNode {
  const { data, error, refetch } = useAnswer("listMotions");
  if (!data) return <Failure error={error} retry={refetch} />;
  const motions = data.motions.filter(({ statement }) => only(statement));
  return (
    <>
      {motions.length > 0 && (
        <Section title={title} lead="Each takes effect once enough people have signed it.">
          <ul className="card divide-y">
            {motions.map((motion) => (
              <MotionRow key={motion.id} motion={motion} />
            ))}
          </ul>
        </Section>
      )}
      <EndedMotions motions={data.ended.filter(({ statement }) => only(statement))} />
    </>
  );
}

function MotionRow({ motion }: { motion: RouteAnswer<"listMotions">["motions"][number] }): ReactNode {
  const me = useMe();
  const { statement, says, signatures, missing, time } = motion;
  const power = statement.type === "waive" ? "approve" : "govern";
  const maySign = me.may(power) && !signatures.some(({ id }) => id === me.id);
  const fields = <ValueTable values={statement} noun="field" />;
  const whole = (
    <div className="flex flex-col gap-4">
      {statement.type === "amend" && <Amendment statement={statement} />}
      {(statement.type === "waive" || statement.type === "permit") && <GrantTerms statement={statement} />}
      {statement.type === "amend" || statement.type === "waive" || statement.type === "permit" ? (
        <Disclosure summary="Every field that is signed">{fields}</Disclosure>
      ) : (
        fields
      )}
    </div>
  );
  return (
    <li className="flex flex-wrap gap-3 px-4 py-3">
      <PenLine className="mt-0.75 text-wait" />
      <div className="min-w-0 flex-1 basis-48">
        <p className="font-medium">
          <LongText text={says} chars={300} lines={3} />
        </p>
        {statement.type === "amend" && <Loosenings statement={statement} />}
        <p className="text-sm text-muted">
          <AgentText text={`Signed by ${names(signatures)}`} /> · needs {count(missing, "more signature")}, from{" "}
          {whoMay(power)} · <Ago time={time} />
        </p>
        {signatures.map(
          ({ id, name, reason }) =>
            reason && (
              <p key={id} className="text-sm text-muted">
                <LongText text={`${name}’s reason: ${reason}`} chars={300} lines={3} prose />
              </p>
            ),
        )}
        {!maySign && <Disclosure summary="The statement">{whole}</Disclosure>}
      </div>
      {motion.mayEnd && <EndMotion motion={motion} how={motion.mayEnd} />}
      {maySign && (
        <FormDialog
          wide
          trigger={<Button>Review</Button>}
          title="Sign this motion"
          lead={<LongText text={says} />}
          submit="Sign the motion"
          act={() => second(me.signatory, statement)}
        >
          {statement.type === "set-retention" && statement.days !== null && <WhatWouldGo days={statement.days} />}
          {statement.type === "erase" && <MotionLosses statement={statement} />}
          {whole}
          {statement.type === "waive" && <Attestations conditions={statement.attests} />}
        </FormDialog>
      )}
    </li>
  );
}
