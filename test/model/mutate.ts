import { readFile, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { build, type Plugin } from "esbuild";
import type { serve } from "@/server/serve";
import { root } from "../deployment";
import { scratchFolder } from "../scratch-folder";

export type Edit = [file: string, snippet: string, replacement: string];

/** The server, bundled with some snippets of its source rewritten. The product has no switch for this. */
export async function mutate(edits: Edit[]): Promise<typeof serve> {
  const unapplied = new Set(edits);
  const rewrite: Plugin = {
    name: "rewrite",
    setup: ({ onLoad }) =>
      onLoad({ filter: new RegExp(`(${edits.map(([file]) => file).join("|")})$`) }, async (loaded) => {
        let contents = await readFile(loaded.path, "utf8");
        for (const edit of edits.filter(([file]) => path.join(root, file) === loaded.path)) {
          const parts = contents.split(edit[1]);
          if (parts.length === 2) unapplied.delete(edit);
          contents = parts.join(edit[2]);
        }
        return { contents, loader: "ts" };
      }),
  };

  const folder = scratchFolder();
  const outfile = path.join(folder, "serve.mjs");
  await symlink(path.join(root, "node_modules"), path.join(folder, "node_modules"), "junction");
  const options = { bundle: true, packages: "external", platform: "node", format: "esm", splitting: true } as const;
  const output = { outdir: folder, outExtension: { ".js": ".mjs" } };
  await build({ ...options, ...output, absWorkingDir: root, entryPoints: ["server/serve.ts"], plugins: [rewrite] });
  for (const [file, snippet] of unapplied) throw new Error(`${file} no longer has exactly one of: ${snippet}`);
  // Node loads it directly, which is far quicker than through the test runner.
  return createRequire(import.meta.url)(outfile).serve;
}
