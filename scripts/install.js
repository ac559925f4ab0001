import { existsSync } from "node:fs";
import path from "node:path";
import { readJson, root, runNode } from "./run.js";

/** npm's own record of what it installed. */
const INSTALLED = "node_modules/.package-lock.json";

function matchesLockfile() {
  if (!existsSync(path.join(root, INSTALLED))) return false;
  const installed = readJson(INSTALLED).packages;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, { version, optional }]) =>
      folder === "" || (installed[folder] ? installed[folder].version === version : optional),
  );
}

export function installIfStale() {
  if (matchesLockfile()) return;
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Dependencies are missing or out of date. Run "npm ci".');
  console.log("Installing dependencies…");
  runNode(npm, ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}
