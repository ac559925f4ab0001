import type { ReactNode } from "react";
import { FileDiff } from "@/components/diff/file-diff";
import { WorldDiff } from "@/components/diff/world-diff";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { isChanging, withinWorkspace } from "@/lib/client/changes";
import type { CaseFileView } from "@/lib/client/views/cases";
import type { Diff } from "@/lib/schema/change";

const HAS_RUN: readonly unknown[] = ["redeemed", "completed", "failed", "unknown"];

/** The decision's diff. It stays a prediction once the call has run. */
export function PredictedChanges({ file }: { file: CaseFileView }): ReactNode {
  const { world, files: all } = file.decision.value.diff;
  // The files of such a folder are listed with its effect.
  const files = all.filter(
    ({ op, path }) => op !== "delete" || !file.account?.removals?.some((one) => one.path === path),
  );
  if (files.length + world.length === 0) return null;
  const hasRun = HAS_RUN.includes(file.case.capabilityState);
  const isUnconfirmed = !file.case.changes && files.some(isChanging);
  const lead = `Worked out before the call ran.${isUnconfirmed ? " Nothing has reported what really changed." : ""}`;
  // Beside what really changed, a file goes by the same name. What is yet to be signed keeps its whole path.
  const nameOf = (path: string): string => (file.case.changes ? withinWorkspace(path, file.workspace) : path);
  return (
    <Section title={hasRun ? "Predicted changes" : "Proposed changes"} lead={hasRun && lead}>
      <PredictedDiff diff={{ files, world }} nameOf={nameOf} />
    </Section>
  );
}

export function PredictedDiff({
  diff: { files, world },
  nameOf,
}: {
  diff: Diff;
  nameOf?: (path: string) => string;
}): ReactNode {
  return (
    <>
      <Capped items={files} first={10} noun="path">
        {(change, index) => <FileDiff key={index} change={change} nameOf={nameOf} />}
      </Capped>
      {world.length > 0 && <WorldDiff changes={world} />}
    </>
  );
}
