#!/usr/bin/env node
import "./node-version.js";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const bundle = new URL("../dist/cli.js", import.meta.url);

if (!existsSync(bundle)) {
  console.error(`Countersign is not built yet. Run "npm ci" in ${fileURLToPath(new URL("..", import.meta.url))}.`);
  process.exit(2);
}

await import(bundle.href);
