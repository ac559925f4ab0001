import { FileCode2 } from "lucide-react";
import type { ReactNode } from "react";
import { PackEditor } from "@/components/editor/pack-editor";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useKeys } from "@/components/ui/keys";
import { Failure, Loading } from "@/components/ui/states";
import type { Demo } from "@/lib/lab/demo/demo";
import type { Mode } from "@/lib/lab/replay";
import { adjust, type Address } from "./address";
import { Changes } from "./changes";
import { demoEnding, replayEnding } from "./lane-ending";
import { Lanes } from "./lanes";
import type { LabDraft } from "./pack-draft";
import { Proposing } from "./proposing";
import { useRow } from "./rows";
import type { Sandbox } from "./sandbox-signing";
import { Shortcuts } from "./shortcuts";
import { StepPanel } from "./step-panel";
import type { Surveyed } from "./survey";
import { Transport } from "./transport";
import type { Change } from "./worker/protocol";

type Props = {
  address: Address;
  surveyed: Surveyed;
  run: number;
  step: number;
  draft: LabDraft;
  demo?: Demo;
  sandbox?: Sandbox;
  /** The view's own keys, and what they do. */
  keys: Record<string, string>;
  onPickChange: (change: Change) => void;
};

/** One run in its lanes, beside either the chosen step or the pack. */
export function Board(props: Props): ReactNode {
  const { address, surveyed, run: index, step, draft, demo, sandbox, keys, onPickChange } = props;
  const { survey, fault, progress } = surveyed;
  const { lane, edit } = address;
  const run = survey?.runs[index];
  const place = survey && run && run.steps > 0 ? { survey: survey.id, run: index } : undefined;
  // The lanes wait for their first rows, whose height is not known before.
  const { isPending } = useRow(place, 0);
  const shown = place && run && !isPending && { place, run, step, lane };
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
          <div className="flex min-w-0 flex-col gap-2.5 lg:sticky lg:top-4">
            <Lanes
              {...shown}
              unfolds={demo !== undefined}
              endingOf={(mode) =>
                demo
                  ? demoEnding(shown.run.lanes[mode], step, address.variant === "attack")
                  : replayEnding(shown.run.lanes[mode], shown.run.calls)
              }
              onPick={pick}
              controls={<Transport key={index} step={step} steps={shown.run.steps} present={address.present} />}
            />
            <Shortcuts more={keys} />
          </div>
        ) : (
          <div>
            {run?.steps === 0 ? (
              <p className="text-muted">This run has no steps.</p>
            ) : (
              !fault && !progress && <Loading />
            )}
          </div>
        )}
        {edit ? (
          <div className="flex min-w-0 flex-col gap-3">
            <PackEditor draft={draft}>
              {fault ? (
                <Failure error={fault.message} />
              ) : (
                survey && <Changes survey={survey} isEdited={draft.settled !== undefined} onPick={onPickChange} />
              )}
              <Proposing draft={draft} />
            </PackEditor>
            {fault && survey && <p className="text-sm text-muted">The lanes show the last pack that worked.</p>}
          </div>
        ) : (
          shown && <StepPanel {...shown} forbidden={demo?.forbidden.says} sandbox={sandbox} draft={draft} />
        )}
      </div>
    </>
  );
}

export function EditButton({ isOpen, draft }: { isOpen: boolean; draft: LabDraft }): ReactNode {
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
