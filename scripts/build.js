import "../bin/node-version.js";
import { rmSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { root, runTool } from "./run.js";
import { buildIfStale } from "./stamp.js";

const common = ["lib", "server", "packs", "package.json", "package-lock.json", "tsconfig.json", "scripts/build.js"];

async function buildCli() {
  rmSync(path.join(root, "dist"), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { cli: "cli/main.ts" },
    // Chunks lie flat in dist/, so that the project's root is one level up from all bundled code.
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    format: "esm",
    platform: "node",
    target: "node20.19",
  });
  // The hook runs before every tool call. One CommonJS file, packages included, is what Node starts soonest.
  await build({
    absWorkingDir: root,
    entryPoints: ["cli/hook/main.ts"],
    outfile: "dist/hook.cjs",
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    supported: { "dynamic-import": false },
    minify: true,
  });
}

const buildApp = () => runTool("next", "next", ["build"], { NODE_ENV: "production" });

await buildIfStale({ root, output: "dist", sources: [...common, "cli"], build: buildCli });

if (!process.argv.includes("--cli-only")) {
  const sources = [...common, "app", "components", "public", "next.config.js", "postcss.config.js"];
  await buildIfStale({ root, output: ".next", sources, build: buildApp });
}
