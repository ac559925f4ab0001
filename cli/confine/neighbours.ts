import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { foldersAbove, isWithin } from "@/lib/base/path";
import { isStoredCredential } from "@/lib/base/secret-paths";
import { entriesOf } from "@/server/gateway/guarded";
import { UsageError } from "../command";
import { inline, warn } from "../output";

const MAX_DEPTH = 5;
const MAX_FOLDERS = 20_000;
/** Each one costs a mount. */
const MAX_HIDDEN = 300;
/** These hold no projects. */
const PASSED_OVER = /^(?:node_modules|vendor|venv|site-packages|target|Library|snap)$/;

/** Other projects' `.env` files and keys, beside the `own` folders and in the home folder. */
export function neighboursSecrets(own: string[], home: string): string[] {
  const beside = own.map((folder) => dirname(folder)).filter((one) => !isWithin(realpathSync(tmpdir()), one));
  const folders = new Map([...beside, home].map((folder) => [folder, 0]));
  const found: string[] = [];
  for (const [folder, depth] of folders) {
    if (own.some((one) => isWithin(folder, one))) continue;
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (PASSED_OVER.test(entry.name)) continue;
      if (entry.isFile() && isStoredCredential(path)) found.push(path);
      const enters = entry.isDirectory() && !entry.name.startsWith(".") && depth < MAX_DEPTH;
      if (enters && folders.size < MAX_FOLDERS && !folders.has(path)) folders.set(path, depth + 1);
    }
  }
  return found;
}

/** Where the files are too many, whole folders stand for them, the deepest first. None of those holds a `needed` path. */
export function fewEnough(files: string[], needed: string[]): string[] {
  if (files.length <= MAX_HIDDEN) return files;
  const below = new Map(files.flatMap(foldersAbove).map((folder): [string, string[]] => [folder, []]));
  for (const file of files) for (const folder of foldersAbove(file)) below.get(folder)?.push(file);
  const depthOf = (folder: string): number => folder.split("/").length;
  const crowded = [...below]
    .filter(([folder]) => !needed.some((path) => isWithin(path, folder)))
    .sort(([one, inOne], [other, inOther]) => depthOf(other) - depthOf(one) || inOther.length - inOne.length);

  const hiddenBy = new Map(files.map((file) => [file, file]));
  const hidden = new Set(files);
  for (const [folder, inside] of crowded) {
    if (hidden.size <= MAX_HIDDEN) break;
    const replaced = new Set(inside.flatMap((file) => hiddenBy.get(file) ?? []));
    if (replaced.size < 2) continue;
    for (const path of replaced) hidden.delete(path);
    for (const file of inside) hiddenBy.set(file, folder);
    hidden.add(folder);
  }
  const many = `Other projects have ${files.length} keys and .env files, and the sandbox can hide ${MAX_HIDDEN} paths.`;
  if (hidden.size > MAX_HIDDEN) throw new UsageError(`${many} Put those projects into one folder, apart from this.`);
  const whole = [...hidden].filter((path) => !hiddenBy.has(path));
  warn(`${many} So it hides all of ${inline(whole.join(", "))}.`);
  return [...hidden];
}
