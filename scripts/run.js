import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

/** For a Node that makes much garbage. A larger nursery is collected less often. */
export const ROOMY = ["--max-semi-space-size=64"];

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

/** An installed package's command, to run without a shell, so that it works alike on every system. */
function toolPath(packageName, command) {
  const folder = path.join("node_modules", packageName);
  const { bin } = readJson(path.join(folder, "package.json"));
  return path.join(root, folder, typeof bin === "string" ? bin : bin[command]);
}

export function runTool(packageName, command, args, env) {
  runNode(toolPath(packageName, command), args, env);
}

/** For tools that run side by side: gives the output whole, so that theirs do not mix. */
export function captureTool(packageName, command, args) {
  return new Promise((resolve) => {
    const options = { cwd: root, maxBuffer: Infinity };
    execFile(process.execPath, [...ROOMY, toolPath(packageName, command), ...args], options, (error, stdout, stderr) =>
      resolve({ ok: !error, output: stdout + stderr }),
    );
  });
}
