import { sha256 } from "@/lib/base/hash";
import { inOrder, isLogName, isSkippedFolder } from "@/lib/lab/recap/logs";
import type { ChosenFile } from "./worker/protocol";

/** `name` is a short hash of the files' names, by which a link knows them again. */
export type Chosen = { name: string; isFolder: boolean; files: ChosenFile[] };

export function chosenOf(found: ChosenFile[], isFolder: boolean): Chosen {
  const files = isFolder ? inOrder(found) : found;
  const names = files.filter(({ isLog }) => isLog).map(({ path }) => path.replace(/^.*\//s, ""));
  return { name: sha256(names.join("\n")).slice(0, 8), isFolder, files };
}

const inFolder = (path: string, file: File): ChosenFile => ({ path, file, isLog: isLogName(path) && file.size > 0 });

/** What a file input gave: files, or all that lies below a folder. */
export function fromInput(given: File[]): Chosen {
  const isFolder = given.some(({ webkitRelativePath }) => webkitRelativePath);
  const files = given.flatMap((file) => {
    const path = file.webkitRelativePath;
    if (!isFolder) return { path: file.name, file, isLog: true };
    return path.split("/").slice(1).some(isSkippedFolder) ? [] : inFolder(path, file);
  });
  return chosenOf(files, isFolder);
}

/** All that lies below what was dropped. What the browser may not open has no `file`, and is reported later. */
export async function filesBelow(entry: FileSystemEntry): Promise<ChosenFile[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile)
      return [inFolder(path, await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)))];
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: ChosenFile[][] = [];
    // A reader gives a hundred entries at a time.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) return found.flat();
      found.push(...(await Promise.all(batch.filter(({ name }) => !isSkippedFolder(name)).map(filesBelow))));
    }
  } catch {
    return [{ path, isLog: entry.isDirectory || isLogName(path) }];
  }
}
