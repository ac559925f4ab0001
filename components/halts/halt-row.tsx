import { CircleCheck, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button, buttonClass } from "@/components/ui/button";
import { ReasonField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Ago } from "@/components/ui/time";
import type { HaltView } from "@/lib/client/views/governance";
import { partOf } from "@/lib/schema/halt";
import { CLEARS_VALUES, PARTS } from "@/lib/schema/halt-wording";
import { count, names } from "@/lib/base/text";
import { OtherHalts } from "./other-halts";

const WHOLE = {
  all: "every agent",
  role: "every run of the role",
  tool: "every call of the tool",
  run: "the whole run",
  agent: "all its runs",
};

export function HaltRow({ halt }: { halt: HaltView }): ReactNode {
  const me = useMe();
  const { id, by, steering, retracted } = halt;
  const only = partOf(halt.scope);
  return (
    <div className="flex flex-wrap justify-end gap-x-3 gap-y-2 px-4 py-3">
      {retracted ? <CircleCheck className="mt-0.75 text-muted" /> : <OctagonX className="mt-0.75 text-stop" />}
      <div className="min-w-0 flex-1 basis-60">
        <Link href={`/halts/${id}`} className="link font-medium">
          <AgentText text={halt.title} />
        </Link>
        <p className="text-sm">
          <LongText text={halt.reason} chars={300} lines={3} prose={by !== null} />
        </p>
        <p className="text-sm text-muted">
          <AgentText
            text={`${retracted ? "Stopped" : "Stops"} ${only ? `only ${PARTS[only].stopped}` : WHOLE[halt.scope.kind]}. Issued`}
          />{" "}
          <Ago time={halt.time} />
          {retracted && (
            <>
              <AgentText text={`. Retracted by ${names(retracted.by)}`} />, <Ago time={retracted.time} />:{" "}
              <LongText text={retracted.reason} chars={200} lines={2} prose />
            </>
          )}
          {halt.others.length > 0 &&
            ` · ${count(halt.others.length, "other halt")} ${retracted ? "still" : "also"} in force over this work`}
        </p>
      </div>
      {/* Retracting clears passages, so they must have been seen first. */}
      {!retracted && steering && (
        <Link href={`/halts/${id}`} className={buttonClass()}>
          Review
        </Link>
      )}
      {!retracted && !steering && (me.may("govern") || halt.retractsAlone === me.id) && (
        <MotionDialog
          trigger={<Button>Retract…</Button>}
          title="Retract this halt"
          lead={
            <AgentText
              text={`This lifts the halt on ${halt.stops}. ${halt.values ? CLEARS_VALUES : "What it voided stays void."}`}
            />
          }
          submit="Sign the retraction"
          draft={(field) => ({ type: "retract", halt: id, reason: field("reason") })}
        >
          <OtherHalts halt={halt} />
          <ReasonField hint="Why it is safe to go on. This is part of what you sign." />
        </MotionDialog>
      )}
    </div>
  );
}
