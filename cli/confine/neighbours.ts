import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isWithin } from "@/lib/base/path";
import { isStoredCredential } from "@/lib/base/secret-paths";
import { entriesOf } from "@/server/gateway/guarded";
import { warn } from "../output";

const MAX_DEPTH = 5;
const MAX_FOLDERS = 20_000;
/** Each one costs a mount. */
const MAX_FILES = 300;
/** These hold no projects. */
const PASSED_OVER = /^(?:node_modules|vendor|venv|site-packages|target|Library|snap)$/;

/** Other projects' `.env` files and keys, beside the `own` folders and in the home folder. The nearest come first. */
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
  if (found.length > MAX_FILES) {
    const rest = `${found.length - MAX_FILES} more can be read, starting with ${found[MAX_FILES]}`;
    warn(`The sandbox hides the nearest ${MAX_FILES} of other projects' keys and .env files. ${rest}.`);
  }
  return found.slice(0, MAX_FILES);
}
