// Runs `npm ci` unless node_modules matches the lockfile. It is JavaScript because nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** npm's own record of what it installed. */
const INSTALLED = "node_modules/.package-lock.json";

const packagesIn = (file) => JSON.parse(readFileSync(file, "utf8")).packages;

function matchesLockfile() {
  if (!existsSync(INSTALLED)) return false;
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([folder, { version, optional }]) =>
      folder === "" || (installed[folder] ? installed[folder].version === version : optional),
  );
}

if (!matchesLockfile()) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Dependencies are missing or out of date. Run "npm ci".');
  console.log("Installing dependencies…");
  const words = [npm, "ci", "--include=dev", "--no-audit", "--no-fund"];
  process.exitCode = spawnSync(process.execPath, words, { stdio: "inherit" }).status ?? 1;
}
