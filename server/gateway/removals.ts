import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { MAX_ACCOUNT_ITEMS } from "@/lib/base/limits";
import type { CaseView } from "@/lib/client/views/cases";
import type { Removal } from "@/lib/schema/account";
import type { Facts } from "@/lib/schema/action";

/** For one folder. */
const MAX_ENTRIES = 20_000;

/** The files in each folder that a held call would delete. Only what the caller has itself looked at is listed. */
export async function removalsOf({ diff }: Pick<CaseView, "diff">, facts: Facts = {}): Promise<Removal[] | undefined> {
  const folders = Object.entries(facts.files ?? {}).flatMap(([spelling, { type, link, realPath = spelling }]) =>
    type === "directory" && !link ? realPath : [],
  );
  const deleted = diff.files.filter(({ op, path }) => op === "delete" && folders.includes(path));
  const paths = [...new Set(deleted.map(({ path }) => path))].slice(0, MAX_ACCOUNT_ITEMS);
  return paths.length > 0 ? Promise.all(paths.map(filesIn)) : undefined;
}

/** Nearest first. A link counts as one file, and is not followed. */
async function filesIn(path: string): Promise<Removal> {
  const [folders, files] = [[""], [] as string[]];
  let read = 0;
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) break;
    for (const entry of await readdir(join(path, folder), { withFileTypes: true }))
      (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
    read++;
  }
  return { path, count: files.length, more: read < folders.length, first: files.slice(0, MAX_ACCOUNT_ITEMS) };
}
