import { useState, type ReactNode } from "react";
import { control } from "@/components/palette/controls";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ReasonField } from "@/components/ui/field";
import { LongText } from "@/components/ui/long-text";
import { signCase } from "@/lib/client/signing";
import type { CaseFileView } from "@/lib/client/views/cases";

/** Typing is slow on a phone, and a reason that tells the agent what to do is worth more than "no". */
const READY_REASONS = {
  "Not asked for": "This is not what was asked for. Keep to the task.",
  "Wrong target": "This target is not trusted. Use only what the operator named.",
  "Too broad": "This changes more than the task needs. Propose a smaller change.",
  "Ask first": "Stop here, and ask the operator how to go on.",
};

/** A ready reason takes the place of another, and is added to what a person typed. */
function withReady(reason: string, ready: string): string {
  const typed = Object.values(READY_REASONS)
    .reduce((rest, one) => rest.replace(one, ""), reason)
    .trim();
  return typed ? `${typed}\n${ready}` : ready;
}

function Reason(): ReactNode {
  const [reason, setReason] = useState("");
  return (
    <>
      <ReasonField
        hint="The agent is told this, so say what it should do instead."
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <div role="group" aria-label="Ready answers" className="-mt-1 grid grid-cols-2 gap-1.5 sm:flex">
        {Object.entries(READY_REASONS).map(([label, text]) => (
          <Button key={label} size="small" onClick={() => setReason(withReady(reason, text))}>
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}

export function RejectDialog({ file }: { file: CaseFileView }): ReactNode {
  const { signatory } = useMe();
  return (
    <FormDialog
      trigger={
        <Button size="large" {...control("reject")}>
          Reject…
        </Button>
      }
      title="Reject this action"
      lead="It will not run, and it will not be put to people again in this run."
      submit="Sign the rejection"
      act={(field) => signCase(signatory, file, { type: "reject", reason: field("reason") })}
    >
      <p className="rounded-md bg-sunken px-3 py-2 text-sm font-medium">
        <LongText text={file.decision.value.says} chars={160} lines={2} />
      </p>
      <Reason />
    </FormDialog>
  );
}
