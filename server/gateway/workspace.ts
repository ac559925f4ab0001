import { promises } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export type Workspace = { cwd: string; roots: string[] };

export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? join(homedir(), path.slice(1)) : path;
}

/** The real path of a folder; undefined for any other word. */
export async function realFolder(word: string): Promise<string | undefined> {
  const path = expandHome(word);
  const stats = await promises.stat(path).catch(() => undefined);
  return stats?.isDirectory() ? promises.realpath(path) : undefined;
}

/** The folders among the upstream's arguments. */
export async function workspaceOf(upstreamArgs: string[]): Promise<Workspace | undefined> {
  const folders = (await Promise.all(upstreamArgs.map(realFolder))).filter((folder) => folder !== undefined);
  const [cwd, ...roots] = new Set(folders);
  return cwd === undefined ? undefined : { cwd, roots };
}
