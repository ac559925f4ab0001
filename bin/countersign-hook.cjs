const { existsSync, readFileSync } = require("node:fs");
const { Script } = require("node:vm");

const folder = `${__dirname}/../dist/hook`;
const loaded = new Map();

/** The hook's `require`. Its parts come compiled from scripts/build-hook.ts; another Node compiles them itself. */
function load(name) {
  if (!name.startsWith("@/")) return require(name);
  if (loaded.has(name)) return loaded.get(name);
  const filename = `${folder}/${name.split("/").at(-1)}.js`;
  const cache = `${filename}.${require("./node-build.js")}.cache`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const module = {};
  new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(load, module, folder);
  loaded.set(name, module.exports);
  return module.exports;
}

try {
  load("@/cli/hook/main");
} catch (error) {
  // Clients take exit code 2 with a reason as a denial, and most take any other failure as consent.
  console.error(`Countersign's hook cannot start, so this call has NOT run. Run "npm ci" in its folder.\n${error}`);
  process.exit(2);
}
