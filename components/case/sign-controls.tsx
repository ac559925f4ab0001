import { PenLine } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAct } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Choice, Choices, ReasonField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import { WaiveDialog } from "@/components/waivers/waive-dialog";
import { signCase } from "@/lib/client/signing";
import type { CaseFileView } from "@/lib/client/views";
import { isWaivable } from "@/lib/core/waiver";

export function SignControls({ file }: { file: CaseFileView }): ReactNode {
  const { signatory, keys, key } = useMe();
  const { conditions, passkeys } = file.decision.value;
  const lacksPasskey = passkeys && keys.find(({ id }) => id === key)?.kind !== "passkey";
  const awaitsCourt = file.case.court !== null && file.case.court.state !== "heard";
  const [ticked, setTicked] = useState<Record<number, boolean>>({});
  const approval = useAct(() => signCase(signatory, file, { type: "approve" }));
  return (
    <>
      {awaitsCourt && <Notice>It cannot be approved until the court has heard it. You can reject it now.</Notice>}
      {passkeys && (
        <Notice tone={lacksPasskey ? "wait" : "neutral"}>
          Only a passkey can approve this.
          {lacksPasskey && " Sign in with one. You can add one in Settings."}
        </Notice>
      )}
      {conditions.length > 0 && (
        <Choices legend="To approve, you attest that">
          {conditions.map((condition, index) => (
            <Choice
              key={index}
              type="checkbox"
              label={<AgentText className="font-normal" text={condition} />}
              checked={ticked[index] ?? false}
              onChange={(event) => setTicked({ ...ticked, [index]: event.target.checked })}
            />
          ))}
        </Choices>
      )}
      <Failure error={approval.error} />
      <div className="flex flex-col gap-2">
        <Button
          look="primary"
          size="large"
          disabled={awaitsCourt || lacksPasskey || !conditions.every((_, index) => ticked[index])}
          busy={approval.isPending || approval.isSuccess}
          onClick={() => approval.mutate()}
        >
          <PenLine />
          Approve and sign
        </Button>
        <FormDialog
          trigger={<Button size="large">Reject…</Button>}
          title="Reject this action"
          lead="It will not run, and it will not be put to people again in this run."
          submit="Sign the rejection"
          act={(field) => signCase(signatory, file, { type: "reject", reason: field("reason") })}
        >
          <ReasonField hint="The agent is told this, so say what it should do instead." />
        </FormDialog>
      </div>
      <p className="text-xs text-muted">
        Your signature covers this exact action
        {file.case.court ? ", these changes and the hearing" : " and these changes"}. It lets the tool run once.
      </p>
      {!lacksPasskey && !awaitsCourt && file.case.rules.every(isWaivable) && <WaiveDialog file={file} />}
    </>
  );
}
