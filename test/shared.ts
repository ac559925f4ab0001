import { existsSync } from "node:fs";
import path from "node:path";

/** A path in the folder of public test data, which lies beside the repository. */
export function sharedPath(...parts: string[]): string {
  return path.resolve(import.meta.dirname, "../../shared", ...parts);
}

/** For `describe.skipIf(!hasShared)`. */
export const hasShared = existsSync(sharedPath("data"));
