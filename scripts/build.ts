import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build, type Plugin } from "esbuild";
import { buildHook } from "./build-hook";
import { generate } from "./generate";
import { writeLicenses } from "./licenses";
import { root, runNext } from "./run";
import { buildIfStale } from "./stamp";

const common = ["lib", "server", "packs", "package.json", "package-lock.json", "tsconfig.json", "scripts/build.ts"];

async function buildCli(): Promise<void> {
  rmSync(path.join(root, "dist"), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: {
      cli: "cli/main.ts",
      "local-server": "cli/local/main.ts",
      reader: "server/reader/thread.ts",
      tidy: "cli/confine/tidy.ts",
    },
    // Chunks lie flat in dist/, so that the project's root is one level up from all bundled code.
    outdir: "dist",
    bundle: true,
    splitting: true,
    // Bundled packages load sooner, and users need not install them. These bring files of their own.
    external: ["next", "@anthropic-ai/sandbox-runtime", "@electric-sql/pglite"],
    // Its default entry loads its parts in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // For the packages in CommonJS.
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    format: "esm",
    platform: "node",
    target: "node20.19",
  });
  await buildHook();
}

/** Lets a module go when nothing uses its exports. The API's schemas share files with much that the SDK never calls. */
const withoutSideEffects: Plugin = {
  name: "without-side-effects",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) =>
      pluginData
        ? undefined
        : { ...(await bundler.resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false },
    );
  },
};

/** One file with nothing of the server in it, and the declarations of the three modules that make its surface. */
async function buildSdk(): Promise<void> {
  await build({
    absWorkingDir: root,
    entryPoints: ["lib/client/sdk/index.ts"],
    outdir: "dist/sdk",
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "neutral",
    plugins: [withoutSideEffects],
    target: "node20.19",
  });
  const { default: ts } = await import("typescript");
  for (const name of ["index", "error", "types"]) {
    // File by file, which spares checking the whole project.
    const source = readFileSync(path.join(root, `lib/client/sdk/${name}.ts`), "utf8");
    const { outputText, diagnostics } = ts.transpileDeclaration(source, { reportDiagnostics: true });
    const fault = diagnostics?.[0];
    if (fault) throw new Error(`lib/client/sdk/${name}.ts: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`);
    // Under `nodenext`, an import needs its extension.
    writeFileSync(path.join(root, `dist/sdk/${name}.d.ts`), outputText.replace(/(from "\.\/\w+)"/g, '$1.js"'));
  }
}

async function buildApp(): Promise<void> {
  runNext(["build"], { NODE_ENV: "production" });
  // Next notes where it was built. The package is to name no folder of that machine.
  const manifest = path.join(root, ".next/required-server-files.json");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replaceAll(JSON.stringify(root), '"."'));
  await writeLicenses();
}

generate();
await buildIfStale({
  root,
  output: "dist",
  sources: [...common, "cli", "scripts/build-hook.ts"],
  build: () => buildCli().then(buildSdk),
});

if (!process.argv.includes("--cli-only")) {
  const configs = ["next.config.ts", "proxy.ts", "instrumentation-client.ts"];
  const sources = [...common, "app", "components", "examples/packs", "public", "scripts/licenses.ts", ...configs];
  await buildIfStale({ root, output: ".next", sources, build: buildApp });
}
