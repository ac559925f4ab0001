import type { Passage } from "@/lib/origin/origin";
import { wasSeen } from "@/lib/origin/search";
import { valueOf, type Value } from "@/lib/origin/value";
import { downloadsOf, madeBy, marksOf, textsBy, type Marks, type RunRecord } from "@/lib/state/records";
import type { State, StateReader } from "@/lib/state/state";
import type { FileChange } from "./change";
import { isTemporary, isWithin } from "./path";

// What is remembered about each path in a run that has a shell, where files are run, linked and copied.

const LONGEST_TEXT = 200_000;
const MAX_LINKS = 16;
const MAX_FOLDERS = 64;
/** The shell model's mark for text that is not known. */
const NOT_KNOWN = "\n\uFFFD\n";

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const steps = path.split("/").slice(0, -1).slice(0, MAX_FOLDERS);
  return steps.map((_, index) => steps.slice(0, steps.length - index).join("/")).filter(Boolean);
}

/** Where a path leads through the links that the run made. With `itself`, its last name is not followed. */
export function throughLinks(state: StateReader, run: string, start: string, itself = false): string {
  let path = start;
  for (let count = 0; count < MAX_LINKS; count++) {
    const places = [...foldersAbove(path).reverse(), ...(itself ? [] : [path])];
    const place = places.find((one) => marksOf(run).get(state, one)?.link !== undefined);
    if (place === undefined) return path;
    path = `${marksOf(run).require(state, place).link}${path.slice(place.length)}`.replace(/^\/\//, "/");
  }
  throw new Error("its links go round in a circle");
}

export function isInOwnFolder(state: StateReader, run: string, path: string): boolean {
  return foldersAbove(path).some((folder) => madeBy(run).get(state, folder) && marksOf(run).get(state, folder)?.folder);
}

/** The line that names it is an error which says that it is not there. */
function saysMissing({ text, start, end }: Passage): boolean {
  const line = `${text.slice(0, start).split("\n").at(-1)} ${text.slice(end).split("\n")[0]}`;
  return /no such file|no module named|not found|does not exist|cannot find module/i.test(line);
}

/** Without local facts, a path that the run creates is new unless the run has met it, in a command or in a text. */
export function isPresumedNew(state: StateReader, run: RunRecord, path: string): boolean {
  const marks = marksOf(run.id).get(state, path);
  if (marks?.gone || isInOwnFolder(state, run.id, path)) return true;
  const roots = [run.cwd, ...run.roots].filter((root) => root !== null);
  if (marks?.met || roots.some((root) => isWithin(root, path))) return false;
  const root = roots.find((one) => isWithin(path, one));
  const place = { state, run: run.id };
  if (root === undefined && !isTemporary(path)) return false;
  const [folder = ""] = foldersAbove(path);
  const isListed = marksOf(run.id).get(state, folder)?.listed;
  const names = [root, isListed ? folder : undefined].flatMap((base) => (base ? [path.slice(base.length + 1)] : []));
  const spellings: Value[] = [{ kind: "path", key: path }, ...names.map(valueOf)];
  if (spellings.some((value) => wasSeen(place, value, (passage) => !saysMissing(passage)))) return false;
  return !marks?.ran || spellings.some((value) => wasSeen(place, value, saysMissing));
}

export function recordFollowed(state: State, run: string, change: FileChange): void {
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
    if (!marksOf(run).get(state, above)?.met) mark(above, { met: true, folder: true });
  }
  if (op === "read" || op === "run") return mark(path, op === "run" ? { ran: true } : { met: true, listed: true });
  if (op === "write") marksOf(run).set(state, path, link === undefined ? {} : { link });
  mark(path, { met: true, gone: false, ...(folder && { folder }), ...(secret && { secret }) });
  if (op !== "write" && change.remote) downloadsOf(run).set(state, path, true);
  if (op === "mkdir" || (op === "edit" && after === undefined && !added)) return;
  const text = after ?? (op === "edit" ? `${textsBy(run).get(state, path) ?? ""}${added}` : added);
  if (text === undefined) textsBy(run).remove(state, path);
  else textsBy(run).set(state, path, text.length > LONGEST_TEXT ? NOT_KNOWN : text);
}

/** What a file tool's edit adds, when the whole result is not known. */
export const fragmentOf = (text: string): string => `${NOT_KNOWN}${text}\n`;
