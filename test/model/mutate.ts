import { readFile, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import type { serve } from "@/server/serve";
import { root } from "../deployment";
import { scratchFolder } from "../scratch-folder";

/** The replacement stands for the snippet, which is an expression, or for the expression that « and » mark in it. */
export type Edit = [file: string, snippet: string, replacement: string];

/** The source, with a choice at each edit between its replacement and what was there. */
function withChoices(file: string, source: string, edits: Edit[]): string {
  for (const snippet of new Set(edits.filter((edit) => edit[0] === file).map((edit) => edit[1]))) {
    const [before, expression, after] = snippet.includes("«") ? snippet.split(/[«»]/) : ["", snippet, ""];
    const parts = source.split(before + expression + after);
    if (parts.length !== 2) throw new Error(`${file} no longer has exactly one of: ${snippet}`);
    const choices = edits.map((edit, at) =>
      edit[0] === file && edit[1] === snippet ? `EDITS_IN_FORCE.has(${at}) ? (${edit[2]}) : ` : "",
    );
    source = parts.join(`${before}(${choices.join("")}${expression})${after}`);
  }
  return source;
}

/**
 * Bundles the server once for all these edits, and gives a function that puts some of them in force, for one server
 * at a time. The product has no switch for this.
 */
export async function mutable(edits: Edit[]): Promise<(chosen: Edit[]) => typeof serve> {
  const edited = new Map<string, string>();
  for (const file of new Set(edits.map(([name]) => name)))
    edited.set(path.join(root, file), withChoices(file, await readFile(path.join(root, file), "utf8"), edits));
  const rewrite: Plugin = {
    name: "rewrite",
    setup: ({ onLoad }) =>
      onLoad({ filter: new RegExp(`(${edits.map(([file]) => file).join("|")})$`) }, (loaded) => ({
        contents: edited.get(loaded.path),
        loader: "ts",
      })),
  };

  const folder = scratchFolder();
  const outfile = path.join(folder, "serve.cjs");
  await symlink(path.join(root, "node_modules"), path.join(folder, "node_modules"), "junction");
  await build({
    absWorkingDir: root,
    entryPoints: ["server/serve.ts"],
    outfile,
    bundle: true,
    external: ["next", "@electric-sql/pglite"],
    format: "cjs",
    platform: "node",
    define: { "import.meta.url": JSON.stringify(pathToFileURL(path.join(root, "server/serve.ts"))) },
    banner: { js: '"use strict"; let EDITS_IN_FORCE = new Set();' },
    footer: { js: "module.exports = { ...module.exports, choose: (edits) => (EDITS_IN_FORCE = new Set(edits)) };" },
    plugins: [rewrite],
  });
  // Node loads it directly, which is far quicker than through the test runner.
  const bundle = createRequire(import.meta.url)(outfile);
  return (chosen) => {
    bundle.choose(chosen.map((edit) => edits.indexOf(edit)));
    return bundle.serve;
  };
}
