import { PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { useAct, useAnswer } from "@/components/api/queries";
import { PendingNotice } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { fieldsOf, ReasonField } from "@/components/ui/field";
import { Quote } from "@/components/ui/quote";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { move } from "@/lib/client/signing";
import type { HaltView } from "@/lib/client/views/governance";
import { CLEARS_VALUES } from "@/lib/schema/halt-wording";
import { whoMay } from "@/lib/schema/person";
import { names } from "@/lib/base/text";
import { OtherHalts } from "./other-halts";

const HARMLESS = "I read the highlighted passages, and it is safe for the run to go on.";

export function Retraction({
  halt: { id, steering, values, retracted, retractsAlone, others },
}: {
  halt: HaltView;
}): ReactNode {
  const me = useMe();
  const isOwn = retractsAlone === me.id;
  const maySign = isOwn || me.may("govern");
  const retraction = useAct((reason: string) => move(me.signatory, { type: "retract", halt: id, reason }));
  const pending = useAnswer("listMotions").data?.motions.find(
    ({ statement }) => statement.type === "retract" && statement.halt === id,
  );
  return (
    <section aria-label="Retraction" className="card flex flex-col gap-3 p-4 text-sm shadow-xs lg:sticky lg:top-14">
      <h2 className="text-base font-semibold">{retracted ? "Retracted" : "Retract this halt"}</h2>
      {retracted ? (
        <>
          <p role="status">
            <AgentText text={`Signed by ${names(retracted.by)}`} />, <Ago time={retracted.time} />.
          </p>
          <Quote text={retracted.reason} />
        </>
      ) : (
        <p>A retraction lets work go on. What the halt voided stays void.</p>
      )}
      <OtherHalts halt={{ others, retracted }} />
      {values && <p>{CLEARS_VALUES}</p>}
      {steering && (
        <Clearing run={steering.run} done={retracted !== null} alone={retracted ? retracted.alone === true : isOwn} />
      )}
      {!retracted && pending && <PendingNotice motion={pending} />}
      {!retracted && !maySign && (
        <p className="text-muted">
          Only {retractsAlone && "the agent’s owner, "}
          {whoMay("govern")} can sign one.
        </p>
      )}
      {!retracted && !pending?.signatures.some(({ id }) => id === me.id) && maySign && (
        <form
          className="flex flex-col gap-3"
          onSubmit={(event) => {
            event.preventDefault();
            retraction.mutate(fieldsOf(event.currentTarget)("reason"));
          }}
        >
          <ReasonField
            hint="Why it is safe to go on. This is part of what you sign."
            defaultValue={steering ? HARMLESS : undefined}
          />
          <Failure error={retraction.error} />
          <Button type="submit" look="primary" size="large" busy={retraction.isPending}>
            <PenLine />
            Sign the retraction
          </Button>
        </form>
      )}
    </section>
  );
}

function Clearing({ run, done, alone }: { run: string; done: boolean; alone: boolean }): ReactNode {
  const { data, isFetched } = useAnswer("getRun", { id: run });
  return (
    <p className={isFetched ? "" : "invisible"}>
      It {done ? "cleared" : "also clears"} these passages for the {alone ? "agent" : "role"}{" "}
      <AgentText className="font-medium" text={data?.[alone ? "agentLabel" : "role"] ?? "of this run"} />: reading them
      again halts none of its runs. They stay Tier 6, so a target that comes from them is still held.
    </p>
  );
}
