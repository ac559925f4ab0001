import { ArrowDown, PenLine } from "lucide-react";
import { useLayoutEffect, useRef, useState, useSyncExternalStore, type ReactNode } from "react";
import { useAct } from "@/components/api/queries";
import { control } from "@/components/palette/controls";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Choice, Choices } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import { WaiveChoices } from "@/components/waivers/waive-dialog";
import { signCase } from "@/lib/client/signing";
import type { CaseFileView } from "@/lib/client/views/cases";
import { isWaivable } from "@/lib/authority/waiver-scope";
import { isLasting, LASTING_APPROVAL } from "@/lib/schema/decision";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import { CorrectDialog } from "./correct-dialog";
import type { Reading } from "./reading";
import { RejectDialog } from "./reject-dialog";
import { ThumbBar } from "./thumb-bar";

function watchWidth(changed: () => void): () => void {
  addEventListener("resize", changed);
  return () => removeEventListener("resize", changed);
}

/** Below Tailwind's `lg`, where the thumb bar floats over the evidence. */
const isNarrow = (): boolean => matchMedia("(width < 64rem)").matches;

function reachOfApproval({ evidence, decision }: CaseFileView): [allows: string, afterwards: string] {
  if (evidence.value.action.tool === CONNECT_TOOL)
    return ["Approving opens this host.", "It stays open to this sandbox until the sandbox ends."];
  if (decision.value.findings.some(isLasting)) return ["Approving allows this tool.", LASTING_APPROVAL];
  return ["Approving allows it this once.", "The next one is held again."];
}

export function SignControls({ file, reading }: { file: CaseFileView; reading: Reading }): ReactNode {
  const { isRead } = reading;
  const { signatory, keys, key } = useMe();
  const { conditions, passkeys } = file.decision.value;
  const lacksPasskey = passkeys && keys.find(({ id }) => id === key)?.kind !== "passkey";
  const awaitsCourt = file.case.court !== null && file.case.court.state !== "heard";
  const [ticked, setTicked] = useState<Record<number, boolean>>({});
  const isAttested = conditions.every((_, index) => ticked[index]);
  const mustRead = useSyncExternalStore(watchWidth, isNarrow) && !isRead;
  const isReady = !awaitsCourt && !lacksPasskey && isAttested && !mustRead;
  const approval = useAct(() => signCase(signatory, file, { type: "approve" }));
  const panel = useRef<HTMLDivElement>(null);
  const approve = useRef<HTMLButtonElement>(null);
  const guide = useRef<HTMLButtonElement>(null);
  const readiness = useRef<HTMLParagraphElement>(null);

  // "Read on" goes once its work is done. The focus stops short of Approve, where one more Enter would sign.
  useLayoutEffect(() => {
    if (isReady && document.activeElement === guide.current) readiness.current?.focus({ preventScroll: true });
  }, [isReady]);

  /** One step towards approving, and never the last one. */
  function readOn(): void {
    if (!isRead) return reading.readOn();
    const unticked = panel.current?.querySelector<HTMLElement>("input:not(:checked)");
    if (!isReady) panel.current?.scrollIntoView({ block: "nearest" });
    (unticked ?? approve.current)?.focus();
  }

  const [allows, afterwards] = reachOfApproval(file);
  return (
    <div ref={panel} className="flex flex-col gap-3">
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
              label={<AgentText className="font-normal" text={condition} prose />}
              checked={ticked[index] ?? false}
              onChange={(event) => setTicked({ ...ticked, [index]: event.target.checked })}
            />
          ))}
        </Choices>
      )}
      <ThumbBar>
        <Button
          ref={guide}
          // Not the attribute, which drops the focus before it can be handed on.
          className={`absolute right-4 bottom-full mb-3 rounded-full! shadow-md lg:hidden ${isReady ? "hidden!" : ""}`}
          onClick={readOn}
          {...control("approve")}
        >
          {mustRead ? "Read on" : isAttested ? "Why not yet" : "Attest"}
          <ArrowDown />
        </Button>
        <p ref={readiness} tabIndex={-1} className="sr-only lg:hidden">
          {mustRead && "Approve is off until the end of the evidence has been on the screen. Read on scrolls there."}
          {isReady && "That is all of the evidence. Approve is on."}
        </p>
        <div className="col-span-full empty:hidden">
          <Failure error={approval.error} />
        </div>
        <Button
          ref={approve}
          look="primary"
          size="large"
          className="max-sm:px-0"
          disabled={!isReady}
          busy={approval.isPending || approval.isSuccess}
          // The second click of a pair was aimed at whatever stood here before.
          onClick={({ detail }) => detail < 2 && approval.mutate()}
        >
          <PenLine className="max-[23rem]:hidden" />
          Approve and sign
        </Button>
        <RejectDialog file={file} />
      </ThumbBar>
      {!lacksPasskey && <CorrectDialog file={file} />}
      <p className="text-xs text-muted">
        <strong className="font-medium text-ink">{allows}</strong> Your signature covers this exact action
        {file.case.court ? ", these changes and the hearing" : " and these changes"}. {afterwards}
      </p>
      {!lacksPasskey && !awaitsCourt && file.barred.waive === null && file.case.rules.every(isWaivable) && (
        <WaiveChoices file={file} disabled={mustRead} />
      )}
    </div>
  );
}
