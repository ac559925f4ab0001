import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build, type Plugin } from "esbuild";
import { shippedTables, tablesModule } from "./generate";
import { root } from "./run";
import { nodeBuild } from "./stamp";

/** It waits on the network anyway, so it alone may load zod. */
const LOOK_UPS = "cli/hook/registries/releases";
/** Needed by only some calls. */
const PARTS = [
  LOOK_UPS,
  "lib/analysis/command/reading",
  "lib/analysis/command/inner-calls",
  "lib/policy/guess/guess",
  "lib/client/correction",
  "cli/hook/account",
  "cli/hook/unplaced",
  "cli/hook/veil",
  "cli/copies/keeper",
  "cli/hook/project",
  "cli/local/start",
  "cli/desktop",
];

/** A command names a few programs out of hundreds, so the hook reads each table from a file of its own. */
function tablesAsFiles(): Plugin {
  const { names, tables } = shippedTables();
  const folder = path.join(root, "dist/hook/tables");
  mkdirSync(folder, { recursive: true });
  tables.forEach((table, index) => writeFileSync(path.join(folder, `${index}.json`), table));
  const contents = tablesModule(names, 'require("node:fs").readFileSync(`${__dirname}/tables/${index}.json`, "utf8")');
  return {
    name: "tables-as-files",
    setup: (bundler) => bundler.onLoad({ filter: /shipped\.generated\.ts$/ }, () => ({ contents, loader: "ts" })),
  };
}

/** The hook runs before every tool call, so it is a few scripts, packages included, each with its bytecode. */
export async function buildHook(): Promise<void> {
  const plugins = [tablesAsFiles()];
  for (const entry of ["cli/hook/main", ...PARTS]) {
    const outfile = path.join(root, "dist/hook", `${path.basename(entry)}.js`);
    const { metafile } = await build({
      absWorkingDir: root,
      entryPoints: [`${entry}.ts`],
      outfile,
      bundle: true,
      external: PARTS.map((part) => `@/${part}`),
      format: "cjs",
      platform: "node",
      target: "node20.19",
      supported: { "dynamic-import": false },
      minify: true,
      metafile: true,
      plugins,
      banner: { js: '(function (require, module, __dirname) { "use strict";' },
      footer: { js: "})" },
    });
    if (entry !== LOOK_UPS && Object.keys(metafile.inputs).some((file) => file.includes("node_modules/zod/")))
      throw new Error(`${entry} imports zod, which would slow every tool call. Import only types from schemas.`);
    // V8 would leave each function until its first call. It accepts the cache only under the flags that wrote it.
    setFlagsFromString("--no-lazy");
    const script = new Script(readFileSync(outfile, "utf8"));
    setFlagsFromString("--lazy");
    writeFileSync(`${outfile}.${nodeBuild}.cache`, script.createCachedData());
  }
}
