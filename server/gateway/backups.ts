import { closeSync, openSync, readSync, statSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";

// A backup holds all that a data folder does, under whatever name its maker chose.

const OPENING = '{"format":"countersign-backup/';
const FIRST_BYTES = 512;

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
