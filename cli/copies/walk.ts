import { lstatSync, readdirSync, type Dirent, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { CACHES, GENERATED } from "@/lib/analysis/files/path-kinds";
import { unlessMissing } from "@/server/gateway/links";
import { bytesOf, pathFrom } from "./version";

/** Past these, a file or a folder is copied only if git does not ignore it. */
const SMALL_FILE_BYTES = 10 * 1024 * 1024;
const SMALL_FOLDER_BYTES = 32 * 1024 * 1024;
const SMALL_FOLDER_ENTRIES = 1000;
const MAX_COUNTED_FILES = 10_000;
const MAX_COUNTED_FOLDERS = 200;
/** Files come and go there by themselves. */
const PASSING = /^\.?(?:git|te?mp|logs?|caches?)$/;
/** By these, a folder says that it is Conda's environment or a cache. */
const MARKERS = ["conda-meta", "CACHEDIR.TAG"];
const PART_OF_VENV = /^(?:pyvenv\.cfg|CACHEDIR\.TAG|\.gitignore|\.lock|bin|etc|include|lib|lib64|man|share)$/;

/** What lies at a path that git does not track. */
type Found = {
  files: [path: string, stats: Stats][];
  repositories: string[];
  generated: string[];
  empty: string[];
  /** Large, or named like a build's output. */
  doubtful: string[];
};

export const statOf = (path: string): Stats | undefined =>
  unlessMissing(() => lstatSync(path.isWellFormed() ? path : bytesOf(path), { throwIfNoEntry: false }));

/** Changes whenever the file does, unless that is recent. */
export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";

/** The kernel's clock for files lags by a tick. */
export const TICK_MS = 20;

/** Some file systems keep only whole seconds. */
export const isRecent = ({ ctimeMs }: Stats): boolean => Date.now() - ctimeMs < (ctimeMs % 1000 === 0 ? 2000 : TICK_MS);

/** Stays the same when the folder is moved. */
export const folderStampOf = ({ ino, birthtimeMs }: Stats): string => `${ino} ${birthtimeMs}`;

export const childrenOf = (folder: string): { path: string; isFolder: boolean }[] =>
  entriesOf(folder).map((entry) => ({ path: join(folder, pathFrom(entry.name)), isFolder: entry.isDirectory() }));

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(bytesOf(folder), { encoding: "latin1", withFileTypes: true });
  } catch (error) {
    // The agent runs as the same user, so it cannot get in either.
    if (/^(?:EACCES|EPERM|ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

/** By names alone, which is quick. Past a limit it gives that limit, and nothing for a folder of passing files. */
export function countFiles(start: string): number | undefined {
  if (PASSING.test(basename(start))) return undefined;
  let count = 0;
  const folders = [start];
  for (const folder of folders) {
    if (count >= MAX_COUNTED_FILES || folders.length > MAX_COUNTED_FOLDERS) return MAX_COUNTED_FILES;
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory()) count++;
      else if (!CACHES.test(`/${entry.name}`) && !PASSING.test(entry.name))
        folders.push(join(folder, pathFrom(entry.name)));
    }
  }
  return Math.min(count, MAX_COUNTED_FILES);
}

/** Whether a tool filled the whole folder. `python -m venv .` puts an environment among a person's own files. */
function isInstalled(name: string, children: string[]): boolean {
  if (children.includes("pyvenv.cfg")) return GENERATED.test(name) || children.every((one) => PART_OF_VENV.test(one));
  return name === "/site-packages" || MARKERS.some((marker) => children.includes(marker));
}

/**
 * Sorts what lies at a path. A large folder is not gone through: it is doubtful as a whole. `own` is the gate's, and
 * `former` are repositories that have lost their `.git`.
 */
export function walk(start: string, own: string, former: Pick<Set<string>, "has">): Found {
  const found: Found = { files: [], repositories: [], generated: [], empty: [], doubtful: [] };
  const tooLarge: Found = { files: [], repositories: [], generated: [], empty: [], doubtful: [start] };
  const entries = [{ path: start, isFolder: statOf(start)?.isDirectory() ?? false }];
  const files: string[] = [];
  for (const { path, isFolder } of entries) {
    const name = `/${basename(path)}`;
    if (path === own || name === "/.countersign" || name === "/.git" || CACHES.test(name)) continue;
    const children = isFolder ? childrenOf(path) : [];
    const names = children.map((child) => basename(child.path));
    if (!isFolder) files.push(path);
    else if (names.length === 0) found.empty.push(path);
    else if (names.includes(".git") || former.has(path)) found.repositories.push(path);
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
