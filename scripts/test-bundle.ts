import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Plugin } from "vitest/config";
import { THRIFTY } from "./node-flags.ts";
import { root } from "./run.ts";
import { files } from "./stamp.ts";

const FOLDERS = ["lib", "server"];
/** Tests must get the same copy of these as the product, or load them often. */
const PACKAGES = [
  "@marcbachmann/cel-js",
  "@modelcontextprotocol/client",
  "@modelcontextprotocol/server",
  "drizzle-orm",
  "jose",
  "postgres",
  "yaml",
  "zod",
];

/** Run as a program, it loads the server and keeps the bytecode for all who load it later. */
const LOADER = `const { readFileSync, writeFileSync } = require("node:fs");
const [filename, cache] = [__dirname + "/bundle.js", __dirname + "/bundle.cache"];
const isProgram = require.main === module;
const cachedData = isProgram ? undefined : readFileSync(cache);
const script = new (require("node:vm").Script)(readFileSync(filename, "utf8"), { filename, cachedData });
script.runInThisContext()(require, module);
if (isProgram) {
  module.exports[${JSON.stringify(path.join(root, "server/serve.ts"))}]();
  writeFileSync(cache, script.createCachedData());
}`;

/** Gives, for each source file and package, a file that loads it from the bundle. Each still runs only when imported. */
async function bundle(): Promise<Map<string, string>> {
  const cache = path.join(root, "node_modules/.cache/countersign");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(path.join(cache, "tests-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

  const sources = FOLDERS.flatMap((name) => files(path.join(root, name))).filter((file) => /(?<!\.d)\.ts$/.test(file));
  const names = [...sources, ...PACKAGES];
  const entries = names.map((name) => JSON.stringify(name)).map((name) => `${name}: () => require(${name})`);
  await build({
    absWorkingDir: root,
    stdin: { contents: `module.exports = { ${entries.join(",\n")} };`, resolveDir: root, sourcefile: "entries" },
    outfile: path.join(folder, "bundle.js"),
    bundle: true,
    external: ["next", "@electric-sql/pglite"],
    format: "cjs",
    platform: "node",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": JSON.stringify(pathToFileURL(path.join(root, "server/serve.ts"))) },
    sourcemap: true,
    sourcesContent: false,
    banner: { js: '(function (require, module) { "use strict";' },
    footer: { js: "})" },
    plugins: [
      {
        // `require` would find a package's other build.
        name: "as-imported",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^[@a-z]/ }, ({ path: name, kind, importer }) =>
            kind === "require-call" && path.basename(importer) === "entries"
              ? bundler.resolve(name, { kind: "import-statement", resolveDir: root })
              : undefined,
          ),
      },
    ],
  });
  writeFileSync(path.join(folder, "load.cjs"), LOADER);
  // V8 takes bytecode only under the flags that made it.
  execFileSync(process.execPath, [...THRIFTY, path.join(folder, "load.cjs")]);
  return new Map(
    names.map((name, index) => {
      const file = path.join(folder, `${index}.cjs`);
      writeFileSync(file, `module.exports = require("./load.cjs")[${JSON.stringify(name)}]();`);
      return [name, file];
    }),
  );
}

/**
 * Each test file has a process of its own, in which the server's thousand modules would take seconds to load one by
 * one. So tests import lib/ and server/ from one bundle, except in watch mode, which must follow each file.
 * `vi.mock` cannot reach into the bundle.
 */
export function testBundle(): Plugin {
  let isWatching = false;
  let bundled: Promise<Map<string, string>> | undefined;
  return {
    name: "test-bundle",
    enforce: "pre",
    configureVitest({ vitest }) {
      isWatching = vitest.config.watch;
    },
    async resolveId(source, importer) {
      if (isWatching || !importer) return;
      const loaders = await (bundled ??= bundle());
      const file = path.resolve(path.dirname(importer), source);
      const names = /^\.|^\/|^\w:/.test(source) ? [file, `${file}.ts`, path.join(file, "index.ts")] : [source];
      return names.map((name) => loaders.get(name)).find(Boolean);
    },
  };
}
