import { existsSync, statSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf } from "@/lib/base/errors";
import { readTrajectories } from "@/lib/lab/import/read";
import { inOrder, isLogName, isSkippedFolder, runsOfLog, type Log } from "@/lib/lab/recap/logs";
import type { Trajectory } from "@/lib/lab/trajectory";
import { UsageError } from "../command";
import { inline, warn } from "../output";
import { chunksOf, fileError } from "./read";

const warnOf = (message: string): void => warn(`Warning: ${inline(message)}`);

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

const unpacked = (file: string): AsyncIterable<Uint8Array> => (file.endsWith(".gz") ? gunzipped(file) : chunksOf(file));

async function* gunzipped(file: string): AsyncGenerator<Uint8Array> {
  try {
    // Either stream's error is thrown as the last is read.
    yield* pipeline(chunksOf(file), createGunzip(), () => undefined) as AsyncIterable<Buffer>;
  } catch (error) {
    // The number of zlib's error would be taken for the system's.
    throw error instanceof UsageError ? error : fileError("read", file, new Error(messageOf(error)));
  }
}

/** The files among some paths, and all below the folders. A link is followed once, and what cannot be is a warning. */
export async function logsIn(paths: readonly string[]): Promise<Log[]> {
  const logs: Log[] = [];
  const seen = new Set<string>();
  async function add(path: string): Promise<void> {
    const [real, found] = [await realpath(path), await stat(path)];
    if (seen.has(real)) return;
    seen.add(real);
    const isLog = paths.includes(path) || (isLogName(path) && found.size > 0);
    if (found.isFile())
      logs.push({ path, size: isLog ? found.size : 0, chunks: isLog ? () => unpacked(path) : undefined });
    if (!found.isDirectory()) return;
    for (const name of (await readdir(path)).sort().filter((one) => !isSkippedFolder(one)))
      await add(join(path, name)).catch((error: unknown) => warnOf(fileError("read", join(path, name), error).message));
  }
  for (const path of paths)
    await add(path).catch((error: unknown) => {
      throw fileError("read", path, error);
    });
  return inOrder(logs);
}

/** The runs of some files and folders, one at a time. Warnings go to standard error. */
export async function* runsIn(paths: readonly string[]): AsyncGenerator<Trajectory> {
  for (const path of paths) {
    if (isFolder(path)) for (const log of await logsIn([path])) yield* runsOfLog(log, ({ message }) => warnOf(message));
    else yield* readTrajectories(unpacked(path), { file: path, warn: warnOf });
  }
}
