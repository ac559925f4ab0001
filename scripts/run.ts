import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmdirSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

interface Manifest {
  name: string;
  version: string;
  license: string;
  bin?: string | Record<string, string>;
}

/** The package.json in a folder of this project. */
export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(path.join(root, folder, "package.json"), "utf8")) as Manifest;
}

/** Runs Node in the project's root, and ends this process too if it fails. */
export function runNode(args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: "inherit",
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** An installed package's command, to run without a shell, so that it works alike on every system. */
export function toolPath(packageName: string, command: string): string {
  const folder = path.join("node_modules", packageName);
  const { bin } = readManifest(folder);
  const file = typeof bin === "string" ? bin : bin?.[command];
  if (!file) throw new Error(`${packageName} has no command "${command}".`);
  return path.join(root, folder, file);
}

/** Next's command line, with its telemetry off. In a container it makes an empty folder for that all the same. */
export function runNext(args: string[], env?: Record<string, string>): void {
  runNode([toolPath("next", "next"), ...args], { NEXT_TELEMETRY_DISABLED: "1", ...env });
  const stray = path.join(root, "cache");
  if (existsSync(stray) && readdirSync(stray).length === 0) rmdirSync(stray);
}
