import { closeSync, openSync, readSync, statSync } from "node:fs";

/** At most `bytes` from one end of a file. Empty for what is no file, since opening a pipe would stall the hook. */
export function partOfFile(path: string | undefined, end: "start" | "end", bytes: number): string {
  try {
    const stats = path === undefined ? undefined : statSync(path);
    if (path === undefined || !stats?.isFile()) return "";
    const buffer = Buffer.allocUnsafe(Math.min(bytes, stats.size));
    const file = openSync(path, "r");
    try {
      const read = readSync(file, buffer, 0, buffer.length, end === "start" ? 0 : stats.size - buffer.length);
      return buffer.toString("utf8", 0, read);
    } finally {
      closeSync(file);
    }
  } catch {
    return "";
  }
}
