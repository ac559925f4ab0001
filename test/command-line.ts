import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { BRIEF_LIFE, ONE_COMMAND } from "./node-flags.js";

// From the working folder, since the maker of fixtures bundles this file elsewhere.
export const bin = path.resolve("bin/countersign.js");

export const TEST_PATH = [path.resolve("test/clients"), process.env.PATH].join(path.delimiter);

type Env = Record<string, string>;

export function start(args: string[], env: Env, cwd?: string) {
  const flags = args[0] === "serve" ? BRIEF_LIFE : ONE_COMMAND;
  const child = spawn(process.execPath, [...flags, bin, ...args], {
    cwd,
    // No test may reach the desktop, the registries or the coding agents of the machine that runs it.
    env: { PATH: TEST_PATH, COUNTERSIGN_DESKTOP: "off", COUNTERSIGN_LOOK_UP: "off", ...env } as never,
  });
  return { child, stderr: text(child.stderr), exit: once(child, "close").then(([code]) => code as number | null) };
}

/** Runs the built command, with none of this process's settings, and with no browser or notification. */
export async function countersign(
  args: string[],
  env: Env = {},
  { input = "", cwd = undefined as string | undefined } = {},
) {
  const { child, stderr, exit } = start(args, env, cwd);
  child.stdin.on("error", () => undefined).end(input);
  const stdout = await text(child.stdout);
  return {
    code: await exit,
    stdout,
    stderr: await stderr,
    json: args.includes("--json") ? JSON.parse(stdout) : undefined,
  };
}

/** `countersign serve` in a process of its own, once it is ready. `stop` gives its exit code. */
export async function startServe(args: string[], env: Env = {}) {
  const { child, stderr, exit } = start(["serve", "--json", "--no-pages", ...args], env);
  const line = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  const ready = Array.isArray(line) ? JSON.parse(line[0]) : {};
  if (!ready.url) throw new Error(`serve did not start: ${await stderr}`);
  return {
    ...(ready as { url: string; setupLink: string | null }),
    stderr,
    stop: (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), exit),
  };
}
