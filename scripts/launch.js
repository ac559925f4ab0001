import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root, runNode } from "./run.js";

// Runs a TypeScript file of this project, such as a benchmark: node scripts/launch.js FILE [ARGUMENT…]

// Most of them start the built command.
runNode("scripts/build.js", ["--cli-only"]);

const entry = process.argv[2];
const outfile = path.join(root, "node_modules/.cache/countersign", `${entry}.mjs`);
await build({
  absWorkingDir: root,
  entryPoints: [entry],
  outfile,
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
});

// In this very process, so that Node's flags and every signal reach it.
process.argv.splice(1, 2, outfile);
await import(pathToFileURL(outfile).href);
