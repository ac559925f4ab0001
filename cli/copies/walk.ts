import { lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { CACHES, GENERATED } from "@/lib/analysis/files/path-kinds";
import { unlessMissing } from "@/server/gateway/links";
import { bytesOf, pathFrom } from "./version";

/** Past these, a file or a folder is copied only if git does not ignore it. */
const SMALL_FILE_BYTES = 10 * 1024 * 1024;
const SMALL_FOLDER_BYTES = 32 * 1024 * 1024;
const SMALL_FOLDER_ENTRIES = 1000;
/** By these, a folder says that it is Conda's environment or a cache. */
const MARKERS = ["conda-meta", "CACHEDIR.TAG"];
const PART_OF_VENV = /^(?:pyvenv\.cfg|CACHEDIR\.TAG|\.gitignore|\.lock|bin|etc|include|lib|lib64|man|share)$/;

/** What lies at a path that git does not track. */
type Found = {
  files: [path: string, stats: Stats][];
  repositories: string[];
  generated: string[];
  /** Large, or named like a build's output. */
  doubtful: string[];
};

export const statOf = (path: string): Stats | undefined =>
  unlessMissing(() => lstatSync(path.isWellFormed() ? path : bytesOf(path), { throwIfNoEntry: false }));

/** Stays the same when the folder is moved. */
export const folderStampOf = ({ ino, birthtimeMs }: Stats): string => `${ino} ${birthtimeMs}`;

export function childrenOf(folder: string): { path: string; isFolder: boolean }[] {
  try {
    return readdirSync(bytesOf(folder), { encoding: "latin1", withFileTypes: true }).map((entry) => ({
      path: join(folder, pathFrom(entry.name)),
      isFolder: entry.isDirectory(),
    }));
  } catch (error) {
    // The agent runs as the same user, so it cannot get in either.
    if (/^(?:EACCES|EPERM|ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

/** Whether a tool filled the whole folder. `python -m venv .` puts an environment among a person's own files. */
function isInstalled(name: string, children: string[]): boolean {
  if (children.includes("pyvenv.cfg")) return GENERATED.test(name) || children.every((one) => PART_OF_VENV.test(one));
  return name === "/site-packages" || MARKERS.some((marker) => children.includes(marker));
}

/** Sorts what lies at a path. A large folder is not gone through: it is doubtful as a whole. `own` is the gate's. */
export function walk(start: string, own: string): Found {
  const found: Found = { files: [], repositories: [], generated: [], doubtful: [] };
  const tooLarge: Found = { files: [], repositories: [], generated: [], doubtful: [start] };
  const entries = [{ path: start, isFolder: statOf(start)?.isDirectory() ?? false }];
  const files: string[] = [];
  for (const { path, isFolder } of entries) {
    const name = `/${basename(path)}`;
    if (path === own || name === "/.countersign" || name === "/.git" || CACHES.test(name)) continue;
    const children = isFolder ? childrenOf(path) : [];
    const names = children.map((child) => basename(child.path));
    if (!isFolder) files.push(path);
    else if (names.includes(".git")) found.repositories.push(path);
    else if (isInstalled(name, names)) found.generated.push(path);
    else if (GENERATED.test(name)) found.doubtful.push(path);
    else if (entries.length + children.length > SMALL_FOLDER_ENTRIES) return tooLarge;
    else entries.push(...children);
  }
  for (const path of files) {
    const stats = statOf(path);
    if (stats && stats.size > SMALL_FILE_BYTES) found.doubtful.push(path);
    else if (stats) found.files.push([path, stats]);
  }
  return found.files.reduce((sum, [, { size }]) => sum + size, 0) > SMALL_FOLDER_BYTES ? tooLarge : found;
}
