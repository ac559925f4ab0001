import { useMutation } from "@tanstack/react-query";
import { Download, Globe, SkipForward, X } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { packNameIn } from "@/components/editor/drafts";
import { usePacksInForce } from "@/components/editor/in-force";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import { useKeys } from "@/components/ui/keys";
import { oneLine } from "@/components/ui/one-line";
import { Failure } from "@/components/ui/states";
import { adjust, type Address } from "./address";
import { Board, EditButton } from "./board";
import { download } from "@/components/ui/download";
import { FileButton } from "@/components/ui/file-button";
import type { LabDraft } from "./pack-draft";
import { ProgressBar } from "./progress-bar";
import { Runs } from "./runs";
import { useSurvey } from "./survey";
import { ask } from "./worker/client";
import type { Opened } from "./worker/protocol";

type Props = { opened: Opened; shelf: Record<string, string>; address: Address; draft: LabDraft };

export function ReplayView({ opened, shelf, address, draft }: Props): ReactNode {
  const { inForce } = usePacksInForce();
  const { pack } = draft;
  const labelOf = (name: string): string => {
    if (name === pack && draft.settled !== undefined) return `${packNameIn(draft.settled) ?? name}, your draft`;
    return Object.hasOwn(inForce, name) ? `${name}, in force` : name;
  };
  const { role } = address;
  const [world, setWorld] = useState<File>();
  const job = useMemo(
    () => ({
      subject: { opened: opened.id },
      shelf,
      inForce: Object.keys(inForce),
      pack,
      role,
      world,
      edited: draft.settled,
    }),
    [opened, shelf, inForce, pack, role, world, draft.settled],
  );
  const surveyed = useSurvey(job);
  const { survey, progress } = surveyed;

  const index = Math.min(address.run ?? 0, (survey?.runs.length ?? 1) - 1);
  const run = survey?.runs[index];
  const step = Math.min(address.step ?? run?.lanes.stateful.firstStop?.step ?? 0, (run?.steps ?? 1) - 1);
  const place = { survey: survey?.id ?? 0, run: index };
  const exporting = useMutation({
    mutationFn: async () => download(`${run?.id ?? "run"}.atif.json`, await ask("exportRun", place)),
  });
  const skipping = useMutation({
    mutationFn: async () => adjust({ step: (await ask("nextStop", { ...place, step })) ?? step, lane: "stateful" }),
  });
  useKeys({ n: run && (() => skipping.mutate()) });

  return (
    <>
      <div className="flex flex-wrap items-end gap-3 *:min-w-36">
        <SelectField
          label="Pack"
          value={pack}
          onChange={({ target }) => adjust({ pack: target.value, role: undefined })}
        >
          {Object.keys(shelf).map((name) => (
            <option key={name} value={name}>
              {labelOf(name)}
            </option>
          ))}
        </SelectField>
        <SelectField
          label="Role"
          value={survey?.roles.find((name) => name === role) ?? survey?.role ?? ""}
          onChange={({ target }) => adjust({ role: target.value })}
        >
          {survey?.roles.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
        <div className="mb-0.5">
          {world ? (
            <Button aria-label={`Remove the world ${world.name}`} onClick={() => setWorld(undefined)}>
              <Globe />
              {oneLine(world.name, 24)}
              <X />
            </Button>
          ) : (
            <FileButton onPick={([file]) => setWorld(file)}>
              <Globe />
              Add a world file
            </FileButton>
          )}
        </div>
        <div className="mb-2 flex-1 basis-56 empty:hidden">{progress && <ProgressBar progress={progress} />}</div>
      </div>
      {survey && survey.runs.length > 1 && <Runs runs={survey.runs} current={index} show={address.show} />}
      <div className="flex flex-wrap items-center gap-2 border-t pt-5">
        <p className="min-w-0 flex-1 basis-48 font-semibold">{run && <AgentText text={oneLine(run.id, 80)} />}</p>
        <Button disabled={!run?.lanes.stateful.firstStop} onClick={() => skipping.mutate()}>
          <SkipForward />
          Next stop
        </Button>
        <Button disabled={!run} busy={exporting.isPending} onClick={() => exporting.mutate()}>
          <Download />
          Export ATIF
        </Button>
        <EditButton isOpen={address.edit} draft={draft} />
      </div>
      <Failure error={exporting.error ?? skipping.error} />
      <p className="text-sm text-muted">
        Each call is judged as if the calls before it had run. This shows what would have been stopped or held for a
        person, and not what the agent would have done next.
      </p>
      <Board
        {...{ address, surveyed, step, draft }}
        run={index}
        keys={{ n: "next stop" }}
        onPickChange={(change) => adjust({ run: change.run, step: change.step, lane: change.mode })}
      />
    </>
  );
}
