import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { root } from "./run.ts";

export const nodeBuild = createRequire(import.meta.url)(path.join(root, "bin/node-build.js")) as string;

export function files(source: string): string[] {
  if (!existsSync(source) || /\.test\.[jt]sx?$/.test(source)) return [];
  if (!statSync(source).isDirectory()) return [source];
  return readdirSync(source)
    .sort()
    .flatMap((name) => files(path.join(source, name)));
}

/** By content, because a checkout or a copy changes file times. The hook's bytecode suits only the Node that built it. */
function digest(root: string, sources: string[]): string {
  const hash = createHash("sha256").update(nodeBuild);
  for (const file of sources.flatMap((source) => files(path.join(root, source)))) {
    const content = readFileSync(file);
    hash.update(`${path.relative(root, file)}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}

interface Target {
  root: string;
  output: string;
  sources: string[];
  build: () => Promise<void>;
}

/** Calls `build` unless the folder `output` was last built, to the end, from these same sources by this Node. */
export async function buildIfStale({ root, output, sources, build }: Target): Promise<void> {
  const stamp = path.join(root, output, "sources.sha256");
  const current = digest(root, sources);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  rmSync(stamp, { force: true });
  await build();
  writeFileSync(stamp, current);
}
