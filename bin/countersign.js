#!/usr/bin/env node
import "./node-version.js";

// Importing a built-in module would load all of its lazy parts, which the hook has no time for.
const { existsSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { fileURLToPath } = process.getBuiltinModule("node:url");

const words = process.argv.slice(2);
const bundle = new URL("../dist/cli.js", import.meta.url);

if (words[0] === "hook" && !words.includes("--help") && !words.includes("-h")) {
  createRequire(import.meta.url)("./countersign-hook.cjs");
} else if (existsSync(bundle)) {
  await import(bundle.href);
} else {
  console.error(`Countersign is not built yet. Run "npm ci" in ${fileURLToPath(new URL("..", import.meta.url))}.`);
  process.exit(2);
}
