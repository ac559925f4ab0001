import { isUtf8 } from "node:buffer";
import { closeSync, constants, fstatSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Facts, FileFact } from "@/lib/schema/action";
import { own, type JsonObject } from "@/lib/base/json";
import { MAX_FACT_TEXT_BYTES } from "@/lib/base/limits";
import { mayHoldSecrets } from "@/lib/base/secret-paths";
import { followLinks, unlessMissing } from "./links";
import { repositoryOf } from "./repository";

const CHUNK_BYTES = 256 * 1024;

export type PathUse = { path: string; changes: boolean };

/** The paths in the arguments that a pack says hold them. */
export function usesOf(pathArguments: { arg: string; changes: boolean }[], args: JsonObject): PathUse[] {
  return pathArguments.flatMap(({ arg, changes }) =>
    [own(args, arg)].flat().flatMap((path) => (typeof path === "string" && path ? [{ path, changes }] : [])),
  );
}

/** Whether the content of the file at a real path may be looked at. */
export type MayRead = (realPath: string) => boolean;

/** What is at each path now, keyed by its spelling. Any error but "does not exist" is thrown, never guessed around. */
export async function gatherFacts(
  paths: PathUse[],
  workspace: string[] = [],
  mayRead: MayRead = () => true,
): Promise<Facts> {
  const changed = new Set(paths.filter(({ changes }) => changes).map(({ path }) => path));
  const files = new Map<string, FileFact>();
  for (const { path } of paths) {
    if (!files.has(path)) files.set(path, await factOf(resolve(path), changed.has(path), mayRead));
  }
  if (files.size === 0) return {};
  const roots = changed.size > 0 ? workspace.map(repositoryOf) : [];
  const repositories = [...new Set(roots.filter((root) => root !== undefined))];
  return { files: Object.fromEntries(files), ...(repositories.length > 0 && { repositories }) };
}

async function factOf(path: string, changes: boolean, mayRead: MayRead): Promise<FileFact> {
  const realPath = followLinks(path);
  const repository = changes ? repositoryOf(realPath) : undefined;
  const place = { ...(realPath !== path && { realPath }), ...(repository !== undefined && { repository }) };
  const stats = unlessMissing(() => statSync(realPath));
  if (!stats) return { exists: false, ...place };
  const type = stats.isFile() ? "file" : stats.isDirectory() ? "directory" : "other";
  const shown = changes && type === "file" && mayRead(realPath);
  return { exists: true, ...place, type, ...(shown && (await contentOf(realPath))) };
}

async function contentOf(path: string): Promise<Pick<FileFact, "size" | "sha256" | "text">> {
  // Should a FIFO take the file's place just now, a blocking open would never return.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    if (!fstatSync(file).isFile()) throw new Error(`${path} changed while it was being read.`);
    // Loaded only here, since most hook calls change no file.
    const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
    const kept: Buffer[] = [];
    let size = 0;
    // Not a stream, whose machinery takes the hook longer to load than the file takes to read.
    for (const buffer = Buffer.allocUnsafe(CHUNK_BYTES); ;) {
      const chunk = buffer.subarray(0, readSync(file, buffer));
      if (chunk.length === 0) break;
      hash.update(chunk);
      size += chunk.length;
      if (size <= MAX_FACT_TEXT_BYTES) kept.push(Buffer.from(chunk));
      // A long file must not hold up timers or other calls.
      if (size >= CHUNK_BYTES) await new Promise((resolve) => setImmediate(resolve));
    }
    const bytes = Buffer.concat(kept);
    const isText = size <= MAX_FACT_TEXT_BYTES && isUtf8(bytes) && !mayHoldSecrets(path);
    return { size, sha256: hash.digest("hex"), ...(isText && { text: bytes.toString() }) };
  } finally {
    closeSync(file);
  }
}
