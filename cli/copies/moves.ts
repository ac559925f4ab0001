import { foldersAbove, isWithin } from "@/lib/base/path";
import { FOLDER, isCopied, isKind, type Version, type Difference } from "./version";
import { folderStampOf, statOf } from "./walk";

/** Without the time of its last change of any kind, which a move alters. */
const identityOf = (version: Version | null): string | undefined => version?.stamp?.replace(/ \S+$/, "");

/**
 * What was left out of a copy and has only been moved is known from where it arrived.
 * Otherwise an undo would remove it there, and have nothing to put back.
 */
export function withMoves(differences: Difference[]): Difference[] {
  const arrived = differences.filter(({ after }) => after && isCopied(after));
  return differences.flatMap((difference): Difference[] => {
    const { path, before } = difference;
    if (!before?.stamp || isCopied(before) || isKind(difference.after, FOLDER)) return [difference];
    if (!isKind(before, FOLDER)) {
      const moved = arrived.find(({ after }) => identityOf(after) === identityOf(before));
      return [{ ...difference, before: moved?.after ?? before }];
    }
    const place = [...new Set(arrived.flatMap((one) => foldersAbove(one.path)))].find((folder) => {
      const stats = statOf(folder);
      return stats && folderStampOf(stats) === before.stamp;
    });
    if (place === undefined) return [difference];
    return differences
      .filter((one) => one.after && isWithin(one.path, place))
      .map((one) => ({ path: path + one.path.slice(place.length), before: one.after, after: null }));
  });
}
