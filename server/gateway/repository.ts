import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "./links";

/** The root of the nearest git repository around a real path. In a worktree or a submodule, `.git` is a file. */
export function repositoryOf(path: string): string | undefined {
  if (unlessMissing(() => lstatSync(join(path, ".git"), { throwIfNoEntry: false }))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}
