import { isWithin } from "@/lib/base/path";
import { surveyOf, type Copy, type FreshCopy } from "./copy";
import { withMoves } from "./moves";
import { betweenCommits } from "./repository";
import type { CopyStore } from "./store";
import { FOLDER, isKind, isSame, type Difference, type Version } from "./version";

/** `after` must have looked again at every file of `before`. */
export async function compare(
  store: CopyStore,
  before: Copy,
  after: FreshCopy,
  deadline: number,
): Promise<Difference[]> {
  const moved = new Map<string, [Version | null, Version | null]>();
  // What lay in these is not known, so nothing there can be called new.
  const unknown = Object.keys(before.files).filter((path) => isKind(before.files[path], FOLDER));
  const heads = Object.entries(before.heads);
  for (const [root, { repository, head }] of heads) {
    const present = after.heads[root];
    if (present?.head === head) continue;
    const between =
      present?.repository === repository
        ? await betweenCommits(repository, [head, present.head], deadline, store.kept()).catch(() => undefined)
        : undefined;
    for (const [path, versions] of between ?? []) if (isWithin(path, root)) moved.set(path, versions);
    if (!between && head !== "") unknown.push(root);
  }

  const differences = [...new Set([...Object.keys(after.files), ...moved.keys()])].flatMap((path): Difference[] => {
    const [old, committed = null] = moved.get(path) ?? [];
    const [known, present = committed] = [before.files[path], after.files[path]];
    if (known === undefined && unknown.some((folder) => isWithin(path, folder))) return [];
    const [earlier = null] = [known, old, surveyOf(after, path)?.suspects.get(path)?.committed].filter(isKnown);
    // Of a folder that is not kept, only a fall in the number of its files can be told.
    const isThinned = isKind(earlier, FOLDER) && (present?.size ?? Infinity) < (earlier?.size ?? 0);
    if ((isKind(present, FOLDER) && !isThinned) || isSame(earlier, present)) return [];
    const isRaw =
      earlier &&
      heads.some(
        ([root, { repository, filtered }]) =>
          repository === earlier.repository && isWithin(path, root) && filtered?.includes(path) === false,
      );
    return [{ path, before: isRaw ? { ...earlier, raw: true } : earlier, after: present }];
  });
  const kept = withMoves(differences).filter((one) => one.before?.skipped !== "generated");
  return kept.sort((one, other) => (one.path < other.path ? -1 : 1));
}

const isKnown = (version: Version | null | undefined): boolean => version !== undefined;
