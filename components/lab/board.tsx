import { FileCode2 } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Failure, Loading } from "@/components/ui/states";
import type { Demo } from "@/lib/trajectory/demo/demo";
import type { Mode } from "@/lib/trajectory/replay";
import { adjust, type Address } from "./address";
import { Changes } from "./changes";
import { useKeys } from "./keys";
import { demoEnding, replayEnding } from "./lane-ending";
import { Lanes } from "./lanes";
import type { Draft } from "./pack-draft";
import { PackEditor } from "./pack-editor";
import type { Sandbox } from "./sandbox-signing";
import { StepPanel } from "./step-panel";
import type { Surveyed } from "./survey";
import { Transport } from "./transport";
import type { Change } from "./worker/protocol";

type Props = {
  address: Address;
  surveyed: Surveyed;
  run: number;
  step: number;
  draft: Draft;
  demo?: Demo;
  sandbox?: Sandbox;
  onPickChange: (change: Change) => void;
};

/** One run in its lanes, beside either the chosen step or the pack. */
export function Board({ address, surveyed, run: index, step, draft, demo, sandbox, onPickChange }: Props): ReactNode {
  const { survey, fault, progress } = surveyed;
  const { lane, edit } = address;
  const run = survey?.runs[index];
  const shown = survey && run && run.steps > 0 && { place: { survey: survey.id, run: index }, run, step, lane };
  const pick = (picked: number, mode?: Mode): void => adjust({ step: picked, lane: mode ?? lane, edit: edit && !mode });
  return (
    <>
      {!edit && fault && (
        <Failure error={`${fault.message}${survey ? "\nThe lanes show the last replay that worked." : ""}`} />
      )}
      <div
        className={`grid items-start gap-x-6 gap-y-5 ${edit ? "lg:grid-cols-[minmax(0,5fr)_minmax(0,4fr)]" : "lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]"}`}
      >
        {shown ? (
          <Lanes
            {...shown}
            unfolds={demo !== undefined}
            endingOf={(mode) =>
              demo
                ? demoEnding(shown.run.lanes[mode], step, address.variant === "attack")
                : replayEnding(shown.run.lanes[mode], shown.run.calls)
            }
            onPick={pick}
            controls={<Transport key={index} step={step} steps={shown.run.steps} />}
          />
        ) : (
          <div>{run ? <p className="text-muted">This run has no steps.</p> : !fault && !progress && <Loading />}</div>
        )}
        {edit ? (
          <PackEditor draft={draft} fault={fault}>
            {survey && <Changes survey={survey} isEdited={draft.settled !== undefined} onPick={onPickChange} />}
          </PackEditor>
        ) : (
          shown && <StepPanel {...shown} forbidden={demo?.forbidden.says} sandbox={sandbox} />
        )}
      </div>
    </>
  );
}

export function EditButton({ isOpen, draft }: { isOpen: boolean; draft: Draft }): ReactNode {
  const toggle = (): void => adjust({ edit: !isOpen });
  useKeys({ e: toggle });
  return (
    <Button aria-pressed={isOpen} className="aria-pressed:border-ink aria-pressed:bg-sunken" onClick={toggle}>
      <FileCode2 />
      <span className="max-sm:sr-only">Edit the pack</span>
      {draft.settled !== undefined && <Badge tone="wait">Edited</Badge>}
    </Button>
  );
}
