import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { CodeField, TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import { own, sameJson, type JsonObject } from "@/lib/base/json";
import { count } from "@/lib/base/text";
import { typedValue } from "@/lib/client/correction";
import { signCase, signCorrection, type Signatory } from "@/lib/client/signing";
import type { CaseFileView, TrialView } from "@/lib/client/views/cases";
import type { Decision } from "@/lib/schema/decision";
import { ChangedArguments, textOf } from "./correction";
import { Effects } from "./effects";
import { Findings } from "./findings";
import { PredictedDiff } from "./predicted-changes";

type Tried = { changes: JsonObject; trial: TrialView };

const MOST_ROWS = 12;
const CHARS_A_ROW = 36;

export function CorrectDialog({ file }: { file: CaseFileView }): ReactNode {
  const [open, setOpen] = useState(false);
  if (Object.keys(file.evidence.value.action.args).length === 0) return null;
  const lead = file.case.correctable
    ? "The changed action is judged afresh. Once it is approved it runs in place of this one, and the agent is told."
    : "This agent cannot be handed new arguments. It is told your change, and that call is not asked about again.";
  const trigger = (
    <Button size="large">
      <Pencil />
      Change and approve…
    </Button>
  );
  return (
    <Modal wide trigger={trigger} title="Change this action" lead={lead} open={open} onOpenChange={setOpen}>
      <Steps file={file} close={() => setOpen(false)} />
    </Modal>
  );
}

function Steps({ file, close }: { file: CaseFileView; close: () => void }): ReactNode {
  const { args } = file.evidence.value.action;
  // Only what was typed in is sent, since a field does not hand every character back as it was.
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [reason, setReason] = useState("");
  const trying = useMutation({
    async mutationFn(): Promise<Tried> {
      const changes = Object.fromEntries(
        Object.entries(typed).map(([name, text]) => [name, valueOf(name, text, args)]),
      );
      return { changes, trial: await client.call("tryCorrection", { id: file.case.id, body: { changes } }) };
    },
  });
  if (trying.data) return <Verdict file={file} {...trying.data} reason={reason} back={trying.reset} />;
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        trying.mutate();
      }}
    >
      {Object.entries(args).map(([name, value]) => {
        const text = own(typed, name) ?? textOf(value);
        const rows = text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / CHARS_A_ROW), 0);
        return (
          <CodeField
            key={name}
            label={<AgentText className="font-mono text-xs" text={name} />}
            wrap="soft"
            rows={Math.min(MOST_ROWS, rows)}
            autoCapitalize="off"
            autoCorrect="off"
            inputMode={typeof value === "number" ? "decimal" : undefined}
            value={text}
            onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
          />
        );
      })}
      <TextField
        label="A word to the agent (optional)"
        maxLength={2000}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Failure error={trying.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={Object.keys(typed).length === 0} busy={trying.isPending}>
          Check the change
        </Button>
      </div>
    </form>
  );
}

/** A field turns every line's end into a bare line feed, so a text that had Windows' own gets them back. */
function valueOf(name: string, text: string, args: JsonObject): JsonObject[string] {
  const before = own(args, name);
  const isWindows = typeof before === "string" && before.includes("\r\n") && !/(?<!\r)\n/.test(before);
  return typedValue(name, isWindows ? text.replace(/\r?\n/g, "\r\n") : text, before);
}

/** With a hearing or conditions, there is more to read and attest on the new case's own page. */
const isApprovable = ({ court, conditions }: Decision): boolean => court === null && conditions.length === 0;

/** Returns the new case's id, even if its approval is still owed. Only the very decision that was shown is approved. */
async function sign(by: Signatory, file: CaseFileView, tried: Tried & { reason: string }): Promise<string> {
  const { id } = await signCorrection(by, file, tried);
  const { action, decision } = tried.trial;
  try {
    const made = await client.call("getCaseFile", { id });
    const isAsShown = sameJson([made.evidence.value.action, made.decision.value], [action, decision]);
    if (isAsShown && isApprovable(decision) && made.barred.approve === null)
      await signCase(by, made, { type: "approve" });
  } catch {
    // The new case's page shows that it is still held, and offers Approve.
  }
  return id;
}

/** The form that had the focus is gone, and the verdict is read from its top. */
const focusOnce = (element: HTMLElement | null): void => element?.focus();

function Verdict({
  file,
  back,
  ...tried
}: Tried & { file: CaseFileView; reason: string; back: () => void }): ReactNode {
  const { signatory } = useMe();
  const router = useRouter();
  const { action, decision } = tried.trial;
  const { status, approvals, court, says } = decision;
  // The first case closes halfway through, which takes this dialog away, so nothing here waits on its being mounted.
  const signing = useMutation({ mutationFn: async () => router.push(`/cases/${await sign(signatory, file, tried)}`) });
  const next = court
    ? "The court hears it first. You then approve it on its own page."
    : isApprovable(decision)
      ? "You sign twice: the change, and its approval."
      : "You attest to its conditions on its own page.";
  return (
    <div className="flex flex-col gap-5">
      <p ref={focusOnce} tabIndex={-1} className="font-semibold outline-none">
        <LongText text={says} chars={240} lines={3} />
      </p>
      <Notice role="status" tone={status === "held" ? "neutral" : "stop"}>
        {status === "held"
          ? `It needs ${count(approvals, "approver")}. ${next}`
          : `It would be ${status}, and no signature can allow it. Nothing has been recorded, and the run goes on.`}
      </Notice>
      <ChangedArguments before={file.evidence.value.action.args} after={action.args} />
      <Effects decision={decision} waits={status === "held"} workspace={file.workspace} />
      <Findings decision={decision} tense="would be" />
      {decision.diff.files.length + decision.diff.world.length > 0 && (
        <Section title="Proposed changes">
          <PredictedDiff diff={decision.diff} />
        </Section>
      )}
      <Failure error={signing.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={back}>Back</Button>
        <Button
          look="primary"
          disabled={status !== "held"}
          busy={signing.isPending || signing.isSuccess}
          onClick={({ detail }) => detail < 2 && signing.mutate()}
        >
          {isApprovable(decision) ? "Sign and approve" : "Sign the change"}
        </Button>
      </div>
    </div>
  );
}
