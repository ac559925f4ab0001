import { Hourglass, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct } from "@/components/api/queries";
import { HearingRecord } from "@/components/court/hearing";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { CaseFileView } from "@/lib/client/views/cases";
import { summariseHearing } from "@/lib/court/wording";

export function CaseCourt({ file }: { file: CaseFileView }): ReactNode {
  const me = useMe();
  const { id, court } = file.case;
  const asking = useAct(() => client.call("hearAgain", { id }));
  if (!court) return null;
  const counting = file.hearings.findLast(({ binding }) => binding);
  const again = counting && !file.onDocket && me.may("halt") && (
    <Button
      busy={asking.isPending}
      title="Records a second opinion beside this one, and changes nothing"
      onClick={() => asking.mutate()}
    >
      <RotateCw />
      Hear again
    </Button>
  );
  const unheard =
    court.state === "unheard"
      ? "The case ended before the court had spoken."
      : court.state === "waiting"
        ? undefined
        : file.withheld
          ? "You are not shown its hearing."
          : "Its hearing was erased.";
  return (
    <div id="court" className="scroll-mt-14">
      <Section
        title="The case against it"
        lead={counting ? summariseHearing(counting.hearing.value) : unheard}
        actions={again}
      >
        <Failure error={asking.error} />
        {file.onDocket && (
          <p role="status" className="card flex items-center gap-2 px-4 py-3 text-sm">
            <Hourglass className="text-wait" />
            {OWED[court.state]}
          </p>
        )}
        {counting && <HearingRecord hearing={counting.hearing.value} />}
        {file.hearings
          .filter((other) => other !== counting)
          .toReversed()
          .map(({ seq, time, binding, hearing }) => (
            <Disclosure
              key={seq}
              summary={
                <span>
                  {binding ? "An earlier hearing" : counting ? "A second opinion" : "A late hearing"},{" "}
                  <Ago time={time} />. {summariseHearing(hearing.value)}
                </span>
              }
            >
              <p className="mb-2.5 text-sm text-muted">
                This is on the record. It changes nothing, and no signature covers it.
              </p>
              <HearingRecord hearing={hearing.value} />
            </Disclosure>
          ))}
      </Section>
    </div>
  );
}

const OWED = {
  waiting: "The court is hearing this case. Its argument appears here by itself.",
  failed: "It will be heard again by itself, until it expires.",
  heard: "The court is giving a second opinion.",
  unheard: "",
};
