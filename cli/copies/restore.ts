import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "@/lib/base/errors";
import { unlessMissing } from "@/server/gateway/links";
import { liesInPlace } from "./copy";
import { gitFolderOf } from "./git-folder";
import { checkedOut, readVersions } from "./repository";
import type { CopyStore } from "./store";
import { bytesOf, isKind, LINK, type Version, type Difference } from "./version";
import { childrenOf, statOf, TICK_MS } from "./walk";

const BATCH_BYTES = 64 * 1024 * 1024;
const USUAL_BYTES = 128 * 1024;

/** The content of each version, from the store or from its repository. A link's is where it leads. */
export async function* contentsOf<T extends { path: string; version: Version }>(
  store: CopyStore,
  files: T[],
): AsyncGenerator<[T, Buffer | undefined]> {
  for (let start = 0, end = 0; start < files.length; start = end) {
    // The size of what only git has is not known.
    for (let bytes = 0; end < files.length && bytes < BATCH_BYTES; end++)
      bytes += files[end]?.version.size ?? USUAL_BYTES;
    const batch = files.slice(start, end);
    const plain = batch.flatMap(({ version }) => (version.id && !needsFilters(version) ? [version] : []));
    const stored = await readVersions(store, plain);
    for (const file of batch) {
      const { id = "", link, repository = "" } = file.version;
      if (link !== undefined) yield [file, bytesOf(link)];
      else if (!needsFilters(file.version)) yield [file, stored.get(id)];
      else yield [file, await checkedOut(repository, file.path, id, store.kept()).catch(() => undefined)];
    }
  }
}

const needsFilters = (version: Version): boolean =>
  version.repository !== undefined && !version.raw && !isKind(version, LINK);

/**
 * Makes each path its `after`, and says why for any that it could not. It never writes through a link, and each file
 * appears whole. Folders that it leaves empty go too, if they were made after `since`.
 */
export async function restore(store: CopyStore, steps: Difference[], since: number): Promise<Map<string, string>> {
  const failures = new Map<string, string>();
  const attempt = (path: string, work: () => void): void => {
    try {
      if (!liesInPlace(path)) throw new Error("a link now stands in place of one of its folders");
      work();
    } catch (error) {
      failures.set(path, messageOf(error));
    }
  };
  const wanted = steps.flatMap(({ path, after }) => (after ? [{ path, version: after }] : []));
  // A file that was added may stand where a folder is to come back.
  for (const { path } of steps.filter(({ after }) => !after)) {
    attempt(path, () => unlinkSync(bytesOf(path)));
    for (let folder = dirname(path); isSpare(folder, since); folder = dirname(folder)) rmdirSync(bytesOf(folder));
  }
  for await (const [{ path, version }, bytes] of contentsOf(store, wanted)) {
    attempt(path, () => {
      if (!bytes) throw new Error(version.repository ? "its repository no longer holds it" : "its copy is gone");
      put(path, version, bytes);
    });
  }
  return failures;
}

/** Git refuses to work below a `.git` file that leads nowhere, as that of a removed worktree does. Returns their folders. */
export function dropDeadPointers(steps: Difference[]): string[] {
  const dead = steps.filter(
    ({ path, after }) =>
      after && basename(path) === ".git" && statOf(path)?.isFile() && !unlessMissing(() => gitFolderOf(dirname(path))),
  );
  for (const { path } of dead) unlinkSync(bytesOf(path));
  return dead.map(({ path }) => dirname(path));
}

/** They held nothing, so one whose place is taken is not missed. */
export function restoreFolders(paths: string[]): void {
  for (const path of paths)
    if (!statOf(path) && liesInPlace(path)) unlessMissing(() => mkdirSync(bytesOf(path), { recursive: true }));
}

function isSpare(folder: string, since: number): boolean {
  const stats = statOf(folder);
  return stats?.isDirectory() === true && stats.birthtimeMs >= since - TICK_MS && childrenOf(folder).length === 0;
}

function put(path: string, version: Version, bytes: Buffer): void {
  mkdirSync(bytesOf(dirname(path)), { recursive: true });
  const draft = bytesOf(join(dirname(path), `.countersign-${process.pid}`));
  const present = statOf(path);
  try {
    if (isKind(version, LINK)) symlinkSync(bytes, draft);
    else {
      // Git knows only whether a file may be run. The rest is as the file has it now, or as for any new one.
      const alike = present?.isFile() && (present.mode & 0o100) === (version.mode & 0o100) ? present.mode : undefined;
      const mode = version.repository ? alike : version.mode;
      writeFileSync(draft, bytes, { flag: "wx", mode: mode ?? (version.mode & 0o100 ? 0o777 : 0o666) });
      if (mode !== undefined) chmodSync(draft, mode & 0o7777);
    }
    if (present?.isDirectory()) removeEmpty(path);
    renameSync(draft, bytesOf(path));
  } finally {
    rmSync(draft, { force: true });
  }
}

function removeEmpty(folder: string): void {
  for (const { path, isFolder } of childrenOf(folder)) {
    if (!isFolder) throw new Error("a folder with other files stands in its place");
    removeEmpty(path);
  }
  rmdirSync(bytesOf(folder));
}
