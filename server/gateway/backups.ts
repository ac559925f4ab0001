import { spawnSync } from "node:child_process";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import type { Guarded } from "@/lib/base/guarded";

// A backup holds all that a data folder does, under whatever name its maker chose.

const OPENING = '{"format":"countersign-backup/';
const FIRST_BYTES = 512;
const GIT_MS = 2000;

/** In subfolders, only files with such a name are looked at, or each search would cost thousands of system calls. */
export const MAY_BE_BACKUP = /backup|countersign|\.(?:bak|gz|dump|part)$/i;

/** `onlyPrivate` passes over a file that others can read, as a project's fixtures are and no backup is when made. */
export function isBackup(path: string, onlyPrivate: boolean): boolean {
  try {
    const stats = statSync(path);
    // The kernel's files have no size, and reading one may block.
    if (!stats.isFile() || stats.size === 0 || (onlyPrivate && (stats.mode & 0o007) !== 0)) return false;
    const [file, bytes] = [openSync(path, "r"), Buffer.alloc(FIRST_BYTES)];
    try {
      const start = bytes.subarray(0, readSync(file, bytes));
      return (
        start[0] === 0x1f && String(gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH })).startsWith(OPENING)
      );
    } finally {
      closeSync(file);
    }
  } catch {
    // It is no gzip, or is out of the tool's reach too.
    return false;
  }
}

export function backupPlace(path: string): Guarded {
  // The agent may have written the repository's settings, and fsmonitor would run a program of its choice.
  const asked = ["-c", "core.fsmonitor=false", "-C", dirname(path), "check-ignore", "-q", path];
  const { status } = spawnSync("git", asked, { timeout: GIT_MS });
  return { path, holds: "gate", ...(status === 0 && { outOfGit: true }) };
}
