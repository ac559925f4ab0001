import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { THRIFTY } from "@/scripts/node-flags";
import { runWarm, type Ended } from "./warm-commands";

// From the working folder, since the maker of fixtures bundles this file elsewhere.
export const bin = path.resolve("bin/countersign.js");

export const TEST_PATH = [path.resolve("test/clients"), process.env.PATH].join(path.delimiter);

type Env = Record<string, string>;

/** No test may reach the desktop, the registries or the coding agents of the machine that runs it. */
const withDefaults = (env: Env) => ({
  PATH: TEST_PATH,
  COUNTERSIGN_DESKTOP: "off",
  COUNTERSIGN_LOOK_UP: "off",
  ...env,
});

/** The built command in a process of its own. */
export function start(args: string[], env: Env, cwd?: string) {
  // The hook's bytecode is good only under the flags that made it.
  const flags = args[0] === "hook" ? [] : THRIFTY;
  const child = spawn(process.execPath, [...flags, bin, ...args], { cwd, env: withDefaults(env) as never });
  return { child, stderr: text(child.stderr), exit: once(child, "close").then(([code]) => code as number | null) };
}

async function runAlone(args: string[], env: Env, cwd: string, input: string): Promise<Ended> {
  const { child, stderr, exit } = start(args, env, cwd);
  child.stdin.on("error", () => undefined).end(input);
  const stdout = await text(child.stdout);
  return { code: await exit, stdout, stderr: await stderr };
}

/** These read standard input, or take over their process. */
const ALONE = ["hook", "mcp", "run", "serve"];

/** Runs the built command, with none of this process's settings, and with no browser or notification. */
export async function countersign(args: string[], env: Env = {}, { input = "", cwd = process.cwd() } = {}) {
  const isAlone = input !== "" || ALONE.includes(args[0]) || Object.keys(env).some((name) => name.startsWith("NODE_"));
  const ended = await (isAlone ? runAlone(args, env, cwd, input) : runWarm({ bin, args, env: withDefaults(env), cwd }));
  return { ...ended, json: args.includes("--json") ? JSON.parse(ended.stdout) : undefined };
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
