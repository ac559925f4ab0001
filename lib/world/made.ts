import { hashJson, sha256 } from "@/lib/encoding/hash";
import { downloadsOf, madeBy } from "@/lib/state/records/files";
import type { State, StateReader } from "@/lib/state/state";
import type { Diff, FileChange, WorldChange } from "./change";
import { recordFollowed } from "./followed";

// What a run made, and so may destroy without asking; and what it downloaded and has not read.

const placeIn = (pack: string, { path }: WorldChange): string => JSON.stringify([pack, ...path]);

/** The run put this very value there. Its own state is always its own. */
export function isOwnRemoval(state: StateReader, run: string, pack: string, change: WorldChange): boolean {
  if (change.in === "run") return true;
  return (
    change.before !== undefined && madeBy(run).get(state, placeIn(pack, change))?.sha256 === hashJson(change.before)
  );
}

export function recordMade(state: State, run: string, pack: string, { files, world }: Diff): void {
  recordFiles(state, run, files);
  for (const change of world) {
    if (
      change.in === "world" &&
      change.op === "set" &&
      (change.before === undefined || isOwnRemoval(state, run, pack, change))
    ) {
      madeBy(run).set(state, placeIn(pack, change), { sha256: hashJson(change.after) });
    }
  }
}

export function recordFiles(state: State, run: string, files: readonly FileChange[]): void {
  for (const change of files) {
    recordFile(state, run, change, files);
    if (change.followed) recordFollowed(state, run, change);
  }
}

function recordFile(state: State, run: string, change: FileChange, all: readonly FileChange[]): void {
  const { op, path, remote, after } = change;
  if (op === "write" && remote) downloadsOf(run).set(state, path, true);
  else if (op === "write" || (remote && op !== "run" && op !== "edit")) downloadsOf(run).remove(state, path);
  if (op === "read" || op === "run") return;

  const carriesOthersWork = all.some((other) => other.to === path && !other.own);
  if (op !== "delete" && op !== "move" && (change.own || change.existed === false) && !carriesOthersWork) {
    madeBy(run).set(state, path, { sha256: after === undefined ? null : sha256(after) });
  } else {
    madeBy(run).remove(state, path);
  }
}
