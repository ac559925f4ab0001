import { useMutation } from "@tanstack/react-query";
import { FlaskConical, PenLine, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Failure } from "@/components/ui/states";
import { count } from "@/lib/encoding/count";
import type { CallOutcome } from "@/lib/trajectory/demo/lane";
import { rulingsOn, signInSandbox, type Answer, type Ruling } from "@/lib/trajectory/demo/sandbox";

export type Sandbox = { add: (ruling: Ruling) => void; takeBack: (caseId: string) => void };

type Props = { outcome: CallOutcome; signing: NonNullable<CallOutcome["signing"]>; sandbox: Sandbox };

export function SandboxSigning({ outcome: { fate, decision }, signing, sandbox }: Props): ReactNode {
  const { statements, rulings } = signing;
  const signature = useMutation({
    async mutationFn(answer: Answer) {
      const [ruling] = await rulingsOn(statements[answer], [await signInSandbox(statements[answer])]);
      if (!ruling)
        throw new Error("This browser could not verify the signature. Open the lab over HTTPS or on localhost.");
      sandbox.add(ruling);
    },
  });
  const isOpen = fate === "held";
  return (
    <section aria-label="Sandbox" className="card flex flex-col gap-2 border-dashed border-edge px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="flex-1 font-semibold whitespace-nowrap">
          {isOpen
            ? `Needs ${count(decision.approvals - rulings.length, rulings.length > 0 ? "more signature" : "signature")}`
            : `${fate === "signed" ? "Approved" : "Rejected"}, and verified`}
        </p>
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
      {isOpen && decision.conditions.length > 0 && (
        <p className="text-sm wrap-anywhere">Signing attests: {decision.conditions.join(" ")}</p>
      )}
      <p className="flex items-center gap-2 text-xs text-muted">
        <Badge icon={FlaskConical}>Sandbox</Badge>A throw-away key signs. Nothing is recorded.
      </p>
      {rulings.length > 0 && (
        <Disclosure summary="What was signed">
          <JsonView value={rulings} />
        </Disclosure>
      )}
      <Failure error={signature.error} />
    </section>
  );
}
