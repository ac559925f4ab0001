import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

// Paths are looked up without promises, whose module and threads take the hook longer to start than all its look-ups.

/** Linux's own limit. */
const MAX_LINKS = 40;

/** Undefined where nothing is at the path. Every other error stands. */
export function unlessMissing<T>(lookUp: () => T): T | undefined {
  try {
    return lookUp();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Like `realpath`, but also for a file yet to be made: under a linked folder, or behind a dangling link. */
export function followLinks(path: string, followed = 0): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined) return real;
  if (followed > MAX_LINKS || dirname(path) === path) throw new Error(`${path} cannot be followed to its end.`);

  const folder = followLinks(dirname(path), followed);
  const here = join(/* turbopackIgnore: true */ folder, basename(path));
  const target = linkTarget(here);
  if (target === undefined) return here;
  // Not `join`, which would fold a `..` in the target before the links ahead of it are followed.
  return followLinks(isAbsolute(target) ? target : folder + sep + target, followed + 1);
}

function linkTarget(path: string): string | undefined {
  try {
    return unlessMissing(() => readlinkSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EINVAL") return undefined;
    throw error;
  }
}
