import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { EraseDialog } from "@/components/erasure/erase-dialog";
import { Losses } from "@/components/motions/losses";
import { EntryLink } from "@/components/session/entry-link";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/layout";
import { Quote } from "@/components/ui/quote";
import { Moment } from "@/components/ui/time";
import { names } from "@/lib/base/text";

export function CaseErasures({ id, run }: { id: string; run: string }): ReactNode {
  const me = useMe();
  const erasures = useAnswer("listErasures", { id }).data?.erasures ?? [];
  if (erasures.length === 0 && !me.may("govern")) return null;
  const dialog = (
    <EraseDialog
      label="Erase…"
      options={[
        { label: "This case", subject: { case: id } },
        { label: "Its whole run", subject: { run } },
      ]}
    />
  );
  return (
    <Section title="Erasure" lead={erasures.length === 0 && "Nothing of this case has been erased."} actions={dialog}>
      {erasures.map(({ seq, time, by, reason, blobs }) => (
        <div key={seq} className="card flex flex-col gap-2 px-4 py-3 text-sm">
          <p>
            <AgentText text={`Signed by ${names(by)}`} />, <Moment time={time} />, in <EntryLink seq={seq} />.
          </p>
          <Quote text={reason} />
          <Losses blobs={blobs} lead={`Erased: ${[...new Set(blobs.map(({ name }) => name))].join(", ")}`} />
        </div>
      ))}
    </Section>
  );
}
