import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { unlessMissing } from "./links";

/** The root of the nearest git repository around a real path. In a worktree or a submodule, `.git` is a file. */
export async function repositoryOf(path: string): Promise<string | undefined> {
  if (await unlessMissing(lstat(join(path, ".git")))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}
