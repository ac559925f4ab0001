#!/usr/bin/env node
require("./node-version.js");
const { existsSync } = require("node:fs");
const { dirname } = require("node:path");

const words = process.argv.slice(2);
const root = dirname(__dirname);

if (words[0] === "hook" && !words.includes("--help") && !words.includes("-h")) {
  require("./countersign-hook.cjs");
} else if (existsSync(`${root}/dist/cli.js`)) {
  import("../dist/cli.js");
} else {
  console.error(`Countersign is not built yet. Run "npm ci" in ${root}.`);
  process.exit(2);
}
