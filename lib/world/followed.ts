import { UNKNOWN_LINES } from "@/lib/shell/value";
import {
  declaredBy,
  downloadsOf,
  madeBy,
  marksOf,
  pickedUp,
  shellFolders,
  textsBy,
  type Marks,
} from "@/lib/state/records/files";
import type { State, StateReader } from "@/lib/state/state";
import type { FileChange } from "./change";
import { foldersAbove } from "./path";

// What is remembered about each path in a run that has a shell, where files are run, linked and copied.

const MAX_TEXT_LENGTH = 200_000;
const MAX_LINKS = 16;
const MAX_PICKED_UP = 20;
const MAX_DECLARED = 20;
const PICKED_UP = /\/(?:test_[^/]*|conftest)\.py$|[._](?:test|spec)\.\w+$|\/__tests__\/|\.(?:go|rs)$/;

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
function recordPending(state: State, run: string, { op, path, declares }: FileChange): void {
  const declared = declaredBy(run);
  if (declares)
    declared.set(state, path, [...new Set([...declares, ...(declared.get(state, path) ?? [])])].slice(0, MAX_DECLARED));
  else if (op === "run" && declared.get(state, path)) declared.remove(state, path);
  if ((op !== "write" && op !== "edit") || !PICKED_UP.test(path)) return;
  pickedUp.set(state, run, [...new Set([path, ...(pickedUp.get(state, run) ?? [])])].slice(0, MAX_PICKED_UP));
}

export function recordFollowed(state: State, run: string, change: FileChange): void {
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
  if (op === "read" || op === "run") return mark(path, op === "run" ? { assumed: true } : { met: true, listed: true });
  if (op === "write") marksOf(run).set(state, path, link === undefined ? {} : { link });
  mark(path, { met: true, gone: false, ...(folder && { folder }), ...(secret && { secret }) });
  if (change.from !== undefined && !isOwn) mark(path, { moved: true });
  if (op !== "write" && change.remote) downloadsOf(run).set(state, path, true);
  if (op === "mkdir" || (op === "edit" && after === undefined && !added)) return;
  const text = after ?? (op === "edit" ? `${textsBy(run).get(state, path) ?? ""}${added ?? ""}` : added);
  if (text === undefined) textsBy(run).remove(state, path);
  else textsBy(run).set(state, path, text.length > MAX_TEXT_LENGTH ? UNKNOWN_LINES : text);
}
