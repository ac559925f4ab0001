import { copyFileSync, existsSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { foldersAbove, isWithin } from "@/lib/base/path";
import { entriesOf } from "@/server/gateway/guarded";
import { real, type Paths } from "./paths";

/** Each entry costs a mount. What is hidden in a fuller folder is left to `keepGuards`. */
const MAX_ENTRIES = 500;

/**
 * Bubblewrap's words for the files on which the sandbox is built. A mount that hides a file is lost when the file is
 * replaced, and a missing file can have none. So each folder above a store is rebuilt from the entries that it has
 * now, and nothing that is put there later shows inside.
 */
export function frameOf({ writable, hidden, stores, copied }: Paths, temporary: string): string[] {
  const home = real(homedir());
  const folders = [...new Set(stores.flatMap(foldersAbove))]
    .filter((folder) => isWithin(folder, home) && ![...writable, ...hidden].some((one) => isWithin(folder, one)))
    .sort();
  const rebuilt = folders.flatMap((folder) => {
    const entries = entriesOf(folder);
    if (entries.length === 0 ? !existsSync(folder) : entries.length > MAX_ENTRIES) return [];
    const mounts = entries.flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
      if (hidden.includes(path)) return entry.isDirectory() ? ["--dir", path] : ["--ro-bind", "/dev/null", path];
      // A drive that has lost its connection cannot be mounted.
      return existsSync(path) ? ["--bind-try", path, path] : [];
    });
    return ["--tmpfs", folder, ...mounts];
  });
  const copies = copied.flatMap((path, at) => {
    const copy = join(temporary, `copy.${at}`);
    copyFileSync(path, copy);
    return ["--bind", copy, path];
  });
  return [...rebuilt, ...copies];
}
