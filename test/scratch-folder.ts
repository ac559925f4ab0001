import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inject } from "vitest";

/** What the product finds beside a folder must not depend on which other test files have run. */
let ofThisFile: string | undefined;

/** A new folder with the given files, by its real path. It is removed when the tests end. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  ofThisFile ??= mkdtempSync(path.join(inject("scratch"), "file-"));
  const folder = realpathSync(mkdtempSync(path.join(ofThisFile, "folder-")));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
