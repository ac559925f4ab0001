import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

export const readJson = (file) => JSON.parse(readFileSync(path.join(root, file), "utf8"));

/** Runs a Node script from the project's root, and ends this process too if it fails. */
export function runNode(script, args, env = {}) {
  const { status, error } = spawnSync(process.execPath, [script, ...args], {
    cwd: root,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: "inherit",
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs an installed package's command without a shell, so that it works alike on every system. */
export function runTool(packageName, command, args, env) {
  const folder = path.join("node_modules", packageName);
  const { bin } = readJson(path.join(folder, "package.json"));
  runNode(path.join(root, folder, typeof bin === "string" ? bin : bin[command]), args, env);
}
