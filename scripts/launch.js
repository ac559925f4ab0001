// Runs a TypeScript file of this project, which Node 20 cannot do itself: node scripts/launch.js FILE [ARGUMENT…]
import { spawnSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const BUILD = "scripts/build.ts";
const root = path.join(import.meta.dirname, "..");
const entry = process.argv[2];

// The others import generated sources, or start the built command.
if (entry !== BUILD) {
  const { status } = spawnSync(process.execPath, [import.meta.filename, BUILD, "--cli-only"], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const outfile = path.join(root, "node_modules/.cache/countersign", `${entry}.mjs`);
await build({
  absWorkingDir: root,
  entryPoints: [entry],
  outfile,
  bundle: true,
  packages: "external",
  // As in dist/, the project's root is one level up from all bundled code.
  define: { "import.meta.dirname": JSON.stringify(import.meta.dirname) },
  format: "esm",
  platform: "node",
});

// In this very process, so that Node's flags and every signal reach it.
process.argv.splice(1, 2, outfile);
await import(pathToFileURL(outfile).href);
