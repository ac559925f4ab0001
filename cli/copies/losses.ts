import { surveyOf, type FreshCopy } from "./copy";
import type { RevisedFile } from "./history";
import { readVersions } from "./repository";
import type { CopyStore } from "./store";
import { FOLDER, isKind, type Version } from "./version";

// Whether a change wiped out work, which takes the files' contents to tell.

/** By path, where they are small enough to compare. `committed` is the file as its repository's head has it. */
export type Texts = Map<string, { before?: Buffer; after?: Buffer; committed?: Buffer }>;

const MAX_TEXT_BYTES = 512 * 1024;
const MAX_TEXTS = 200;

/** Reads first the files that may have lost work: unsaved ones that changed with no warning. */
export async function textsOf(
  store: CopyStore,
  changes: RevisedFile[],
  copy: FreshCopy,
  deadline: number,
): Promise<Texts> {
  const rankOf = ({ before, after, predicted }: RevisedFile): number =>
    before && after && !before.saved && !predicted ? 0 : 1;
  const wanted = changes.toSorted((one, other) => rankOf(one) - rankOf(other)).slice(0, MAX_TEXTS);
  const committedOf = (change: RevisedFile): Version | null | undefined =>
    rankOf(change) === 0 ? surveyOf(copy, change.path)?.suspects.get(change.path)?.committed : undefined;
  // The size of what only git has is not known, so it goes by the file that took its place.
  const isSmall = ({ before, after }: RevisedFile): boolean =>
    (before?.size ?? after?.size ?? Infinity) <= MAX_TEXT_BYTES && (after?.size ?? 0) <= MAX_TEXT_BYTES;
  const versions = wanted.filter(isSmall).flatMap((change) => [change.before, change.after, committedOf(change)]);
  const contents = await readVersions(
    store,
    versions.flatMap((version) => version ?? []),
    deadline,
  );
  const of = (version: Version | null | undefined): Buffer | undefined => contents.get(version?.id ?? "");
  return new Map(
    wanted.map((one) => [one.path, { before: of(one.before), after: of(one.after), committed: of(committedOf(one)) }]),
  );
}

/** It is gone, or most of what was not committed is. Words are counted and not lines, so formatting wipes nothing. */
export function isWiped({ before, after }: RevisedFile, texts: ReturnType<Texts["get"]>): boolean {
  if (!before || before.size === 0) return false;
  if (after && isKind(before, FOLDER) && isKind(after, FOLDER)) return (after.size ?? 0) < (before.size ?? 0);
  if (!after || after.saved || after.link !== before.link) return after?.id === undefined || after.id !== before.id;
  if (!texts?.before || !texts.after) return (after.size ?? 0) < (before.size ?? 0) / 2;
  const [committed, present] = [wordsIn(texts.committed), wordsIn(texts.after)];
  let [unsaved, left] = [0, 0];
  for (const [word, count] of wordsIn(texts.before)) {
    const base = committed.get(word) ?? 0;
    unsaved += Math.max(0, count - base);
    left += Math.max(0, Math.min(count, present.get(word) ?? 0) - base);
  }
  return left < unsaved / 2;
}

function wordsIn(bytes: Buffer | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of bytes?.toString("latin1").match(/[\w\x80-\xff]+/g) ?? [])
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
