import { foldersAbove, isTemporary, isWithin } from "@/lib/base/path";
import type { StateReader } from "@/lib/base/state";
import { valueOf } from "@/lib/policy/values/value";
import type { Passage, Value } from "@/lib/schema/origin";
import { marksOf } from "@/lib/schema/records/memory";
import type { RunRecord } from "@/lib/schema/records/runs";
import { OPERATOR_SOURCE } from "../origin/indexing";
import { wasSeen } from "../origin/search";
import { isInOwnFolder } from "@/lib/policy/run-files";

function lineAround({ text, start, end }: Passage): [before: string, name: string, after: string] {
  return [text.slice(0, start).split("\n").at(-1) ?? "", text.slice(start, end), text.slice(end).split("\n")[0] ?? ""];
}

function saysMissing(passage: Passage): boolean {
  const [before, , after] = lineAround(passage);
  return /no such file|no module named|not found|does not exist|cannot find module/i.test(`${before} ${after}`);
}

/** A plain word is a path only beside a slash, as an entry of a listing, or where it is called a folder. */
function showsPath(passage: Passage, replaces: boolean): boolean {
  const [before, name, after] = lineAround(passage);
  if (saysMissing(passage) || /(?:^|\s)-$/.test(before)) return false;
  if (name.includes("/") || before.endsWith("/") || after.startsWith("/")) return true;
  // A request often gives a sample file a name. Once that is written whole, nothing older is left in it to protect.
  if (replaces && passage.source === OPERATOR_SOURCE) return false;
  return (
    name.includes(".") ||
    (passage.source !== OPERATOR_SOURCE && /^(?::?\s*$|\t| {2})/.test(after)) ||
    /^\W{1,2}(?:folder|dir)/.test(after) ||
    /(?:folder|directory|\bin|\bunder)\W{1,2}$/.test(before)
  );
}

function wasNamed(state: StateReader, run: RunRecord, path: string, accepts: (passage: Passage) => boolean): boolean {
  const root = [run.cwd, ...run.roots].find((one) => one !== null && isWithin(path, one));
  const [folder = ""] = foldersAbove(path);
  const isListed = marksOf(run.id).get(state, folder)?.read;
  const names = [root, isListed ? folder : undefined].flatMap((base) => (base ? [path.slice(base.length + 1)] : []));
  const spellings: Value[] = [{ kind: "path", key: path }, ...names.map(valueOf)];
  return spellings.some((value) => wasSeen({ state, run: run.id }, value, accepts));
}

/** Whether a call or a result has shown that a path is there. A request may as well name one that is to be made. */
export function wasFound(state: StateReader, run: RunRecord, path: string): boolean {
  const { met, gone } = marksOf(run.id).get(state, path) ?? {};
  const shows = (passage: Passage): boolean => passage.source !== OPERATOR_SOURCE && showsPath(passage, true);
  return !gone && (met ?? wasNamed(state, run, path, shows));
}

/**
 * Without local facts, a path that the run creates is new unless the run has met it, in a call or in a text.
 * `replaces`: the whole file is written.
 */
export function isPresumedNew(state: StateReader, run: RunRecord, path: string, replaces: boolean): boolean {
  const marks = marksOf(run.id).get(state, path);
  if (marks?.gone || isInOwnFolder(state, run.id, path)) return true;
  const roots = [run.cwd, ...run.roots].filter((root) => root !== null);
  if (marks?.met || roots.some((root) => isWithin(root, path))) return false;
  if (!roots.some((root) => isWithin(path, root)) && !isTemporary(path)) return false;
  const isSeen = (accepts: (passage: Passage) => boolean): boolean => wasNamed(state, run, path, accepts);
  return !isSeen((passage) => showsPath(passage, replaces)) && (!marks?.assumed || isSeen(saysMissing));
}
