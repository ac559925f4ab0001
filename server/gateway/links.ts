import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Linux's own limit. */
const MAX_LINKS = 40;

/** Undefined where nothing is at the path. Every other error stands. */
export async function unlessMissing<T>(lookup: Promise<T>): Promise<T | undefined> {
  try {
    return await lookup;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Like `realpath`, but also for a file yet to be made: under a linked folder, or behind a dangling link. */
export async function followLinks(path: string, followed = 0): Promise<string> {
  const real = await unlessMissing(realpath(path));
  if (real !== undefined) return real;
  if (followed > MAX_LINKS || dirname(path) === path) throw new Error(`${path} cannot be followed to its end.`);

  const folder = await followLinks(dirname(path), followed);
  const here = join(/* turbopackIgnore: true */ folder, basename(path));
  const target = await linkTarget(here);
  if (target === undefined) return here;
  // Not `join`, which would fold a `..` in the target before the links ahead of it are followed.
  return followLinks(isAbsolute(target) ? target : folder + sep + target, followed + 1);
}

async function linkTarget(path: string): Promise<string | undefined> {
  return unlessMissing(readlink(path)).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === "EINVAL") return undefined;
    throw error;
  });
}
