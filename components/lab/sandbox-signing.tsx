import { useMutation } from "@tanstack/react-query";
import { FlaskConical, PenLine, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Failure } from "@/components/ui/states";
import { signaturesNeeded } from "@/components/ui/wording";
import type { CallOutcome } from "@/lib/lab/demo/lane";
import { actsOn, signInSandbox, type Answer, type OfferedAct } from "@/lib/lab/demo/sandbox";

export type Sandbox = { add: (act: OfferedAct) => void; takeBack: (caseId: string) => void };

type Props = { outcome: CallOutcome; signing: NonNullable<CallOutcome["signing"]>; sandbox: Sandbox };

export function SandboxSigning({ outcome: { fate, decision }, signing, sandbox }: Props): ReactNode {
  const { statements, acts } = signing;
  const signature = useMutation({
    async mutationFn(answer: Answer) {
      const act = await signInSandbox(statements[answer]);
      if ((await actsOn(statements[answer], [act])).length === 0)
        throw new Error("This browser could not verify the signature. Open the lab over HTTPS or on localhost.");
      sandbox.add(act);
    },
  });
  const isOpen = fate === "held";
  return (
    <section aria-label="Sandbox" className="card flex flex-col gap-2 border-dashed border-edge px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="flex-1 font-semibold whitespace-nowrap">
          {isOpen
            ? signaturesNeeded(decision.approvals, acts.length)
            : `${fate === "signed" ? "Approved" : "Rejected"}, and verified`}
        </p>
        <div className="flex gap-2">
          {/* One button throughout, so that the keyboard's focus stays on it. */}
          <Button
            look={isOpen ? "primary" : "plain"}
            onClick={() => (isOpen ? signature.mutate("approve") : sandbox.takeBack(statements.approve.case))}
          >
            {isOpen ? <PenLine /> : <Undo2 />}
            {isOpen ? "Approve and sign" : "Take it back"}
          </Button>
          {isOpen && <Button onClick={() => signature.mutate("reject")}>Reject</Button>}
        </div>
      </div>
      {isOpen && decision.conditions.length > 0 && (
        <p className="text-sm wrap-anywhere">Signing attests: {decision.conditions.join(" ")}</p>
      )}
      <p className="flex items-center gap-2 text-xs text-muted">
        <Badge icon={FlaskConical}>Sandbox</Badge>A throw-away key signs. Only this page’s link keeps it.
      </p>
      {acts.length > 0 && (
        <Disclosure summary="What was signed">
          <JsonView value={acts} />
        </Disclosure>
      )}
      <Failure error={signature.error} />
    </section>
  );
}
