import { MAX_DECLARED } from "@/lib/base/limits";
import { hashJson, sha256 } from "@/lib/base/hash";
import { foldersAbove } from "@/lib/base/path";
import type { State, StateReader } from "@/lib/base/state";
import { isOwnRemoval, placeIn } from "./world/operations";
import type { Diff, FileChange } from "@/lib/schema/change";
import {
  declaredBy,
  downloadsOf,
  madeBy,
  marksOf,
  pickedUp,
  senders,
  shellFolders,
  terminalsOf,
  textsBy,
  type Marks,
} from "@/lib/schema/records/memory";

// What a run knows of its files. It follows from each change as recorded, and judges nothing. Stored rows depend on
// it, so whatever should be remembered otherwise must be said by a new field of the change.

export function recordMade(state: State, run: string, pack: string, { files, world, terminals }: Diff): void {
  if (terminals) terminalsOf.set(state, run, terminals);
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
    if (change.sends) senders.set(state, run, change.path);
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

// What is remembered about each path in a run that has a shell, where files are run, linked and copied.

const MAX_TEXT_LENGTH = 200_000;
const MAX_LINKS = 16;
const LATEST_PICKED_UP = 20;
const MAX_PICKED_UP = 1000;
const UNKNOWN_TEXT = "\n\uFFFD\n";

/** Where a path leads through the links that the run made. With `itself`, its last name is not followed. */
export function throughLinks(state: StateReader, run: string, start: string, itself = false): string {
  let path = start;
  for (let count = 0; count < MAX_LINKS; count++) {
    const places = [...foldersAbove(path).reverse(), ...(itself ? [] : [path])];
    const place = places.find((one) => marksOf(run).get(state, one)?.link !== undefined);
    if (place === undefined) return path;
    path = `${marksOf(run).require(state, place).link ?? ""}${path.slice(place.length)}`.replace(/^\/\//, "/");
  }
  throw new Error("its links go round in a circle");
}

export function isInOwnFolder(state: StateReader, run: string, path: string): boolean {
  return foldersAbove(path).some((folder) => madeBy(run).get(state, folder) && marksOf(run).get(state, folder)?.folder);
}

/** What a later test, build or install will act on. */
function recordPending(state: State, run: string, { op, path, declares, pickedUp: isPickedUp }: FileChange): void {
  const declared = declaredBy(run);
  if (declares)
    declared.set(state, path, [...new Set([...declares, ...(declared.get(state, path) ?? [])])].slice(0, MAX_DECLARED));
  else if (op === "run" && declared.get(state, path)) declared.remove(state, path);
  if (!isPickedUp) return;
  const kept = [...new Set([path, ...(pickedUp.get(state, run) ?? [])])].filter(
    (one, at) => at < LATEST_PICKED_UP || (marksOf(run).get(state, one)?.acts ?? declared.get(state, one)),
  );
  pickedUp.set(state, run, kept.slice(0, MAX_PICKED_UP));
}

function recordFollowed(state: State, run: string, change: FileChange): void {
  if (change.entered) return shellFolders.set(state, run, change.path);
  recordPending(state, run, change);
  const { op, path, after, added, link, secret, folder } = change;
  const mark = (at: string, marks: Marks): void =>
    marksOf(run).set(state, at, { ...marksOf(run).get(state, at), ...marks });
  const isOwn = madeBy(run).get(state, path) !== undefined;
  if (op === "delete" || op === "move") {
    marksOf(run).set(state, path, change.own ? { gone: true } : { met: true });
    return textsBy(run).remove(state, path);
  }
  for (const above of foldersAbove(path)) {
    // A folder that takes in the work of others is no longer the run's alone.
    if (change.from !== undefined && !isOwn) madeBy(run).remove(state, above);
    if (secret && madeBy(run).get(state, above)) mark(above, { secret });
    const known = marksOf(run).get(state, above);
    if (!known?.met) mark(above, { folder: true, ...(op === "read" ? { met: true } : { assumed: true }) });
  }
  if (op === "run") return mark(path, { assumed: true });
  if (op === "read") return mark(path, { met: true, read: true, ...(change.seen && { seen: true }) });
  if (op === "write") marksOf(run).set(state, path, link === undefined ? {} : { link });
  if (change.seen) mark(path, { seen: true });
  if (change.acts) mark(path, { acts: true });
  if (change.worktree) mark(path, { worktree: true });
  mark(path, { met: true, gone: false, ...(folder && { folder }), ...(secret && { secret }) });
  if (change.from !== undefined && !isOwn) mark(path, { moved: true });
  if (op !== "write" && change.remote) downloadsOf(run).set(state, path, true);
  if (op === "mkdir" || (op === "edit" && after === undefined && !added)) return;
  const text = after ?? (op === "edit" ? `${textsBy(run).get(state, path) ?? ""}${added ?? ""}` : added);
  if (text === undefined) textsBy(run).remove(state, path);
  else textsBy(run).set(state, path, text.length > MAX_TEXT_LENGTH ? UNKNOWN_TEXT : text);
}
