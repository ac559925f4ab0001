import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { SETUP_CODE } from "./owner";
import { inScratch } from "./scratch";
import { startGate } from "./servers";

// BENCH_DATABASE_URL may name an empty PostgreSQL database to use in place of the embedded one.

export const BIN = resolve("bin/countersign.js");
export const HOOK = resolve("bin/countersign-hook.cjs");
const DATABASE_URL = process.env.BENCH_DATABASE_URL;

type Connected = {
  cwd: string;
  keyFile: string;
  /** The hook's arguments. */
  flags: string[];
  /** How many milliseconds a program takes in the project. */
  time: (command: string, args: string[], event?: object) => number;
  event: (name: string, tool: string, input: object, more?: object) => object;
};

/** Measures in a scratch project whose Claude Code hook leads to a real server. */
export function whileConnected(measure: (connected: Connected) => Promise<void> | void): Promise<void> {
  return inScratch(async (scratch) => {
    const cwd = join(scratch, "project");
    // No NODE_* variable, since some slow every start alike and would flatter the ratio.
    const options = { cwd, env: { PATH: process.env.PATH, HOME: scratch } as never, encoding: "utf8" } as const;
    const env = { PATH: process.env.PATH, HOME: scratch, COUNTERSIGN_PASSPHRASE: "for the bench" } as never;
    const countersign = (...args: string[]): string =>
      execFileSync(process.execPath, [BIN, ...args], { ...options, env, stdio: "pipe" });
    const time: Connected["time"] = (command, args, event) => {
      const start = performance.now();
      const { status, stdout, stderr } = spawnSync(command, args, { ...options, input: JSON.stringify(event) });
      if (status !== 0 || stderr || (event && stdout)) throw new Error(`It did not pass: ${stdout}${stderr}`);
      return performance.now() - start;
    };
    const event: Connected["event"] = (hook_event_name, tool_name, tool_input, more) => {
      return { hook_event_name, session_id: "bench", cwd, tool_name, tool_input, ...more };
    };
    mkdirSync(cwd);
    time("git", ["init", "-q", "-b", "main"]);
    const gate = await startGate(join(scratch, "data"), DATABASE_URL);
    try {
      countersign("login", "--url", gate.url, "--name", "Bench", "--code", SETUP_CODE);
      const { keyFile } = JSON.parse(countersign("connect", "claude-code", "--json")) as { keyFile: string };
      await measure({ cwd, keyFile, flags: ["claude-code", "--wait", "0", "--key-file", keyFile], time, event });
      console.log(`${DATABASE_URL ? "PostgreSQL" : "Embedded database"}, load average ${loadavg()[0]?.toFixed(1)}.`);
    } finally {
      await gate.stop();
    }
  });
}
