import { PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { EntryLink } from "@/components/session/entry-link";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ProseField } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Failure } from "@/components/ui/states";
import { Moment } from "@/components/ui/time";
import { signNote } from "@/lib/client/signing";
import { MAX_NOTE_CHARS } from "@/lib/base/limits";

export function CaseNotes({ id }: { id: string }): ReactNode {
  const me = useMe();
  const { data, error, refetch } = useAnswer("listNotes", { id });
  const add = (
    <FormDialog
      trigger={
        <Button>
          <PenLine />
          Add a note
        </Button>
      }
      title="Add a note"
      lead="A note changes nothing about the case, and no agent sees it."
      submit="Sign the note"
      act={(field) => signNote(me.signatory, id, field("text"))}
    >
      <ProseField
        label="Note"
        name="text"
        maxLength={MAX_NOTE_CHARS}
        hint="You sign it, so it can never be changed or erased."
      />
    </FormDialog>
  );
  return (
    <Section title="Notes" lead={data?.notes.length === 0 && "Nobody has left a note."} actions={add}>
      {!data && <Failure error={error} retry={refetch} />}
      {data && data.notes.length > 0 && (
        <ol className="card divide-y text-sm">
          {data.notes.map(({ seq, time, by, text }) => (
            <li key={seq} className="flex flex-col gap-1 px-4 py-3">
              <p>
                <LongText text={text} prose />
              </p>
              <p className="text-xs text-muted">
                <AgentText text={`Signed by ${by.name}`} />, <Moment time={time} />, in <EntryLink seq={seq} />
              </p>
            </li>
          ))}
        </ol>
      )}
    </Section>
  );
}
