import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { SETUP_CODE } from "./owner";

export type Running = { url: string; pid: number; megabytes: () => number; stop: () => Promise<void> };

/** Resident memory, now or at its peak, where there is a /proc. */
export function megabytesOf(pid: number, field: "VmRSS" | "VmHWM" = "VmRSS"): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** The CPU time of all its threads so far, in milliseconds. The kernel counts in tens. */
export function cpuMsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) * 10;
}

async function start(args: string[], env: Record<string, string | undefined>): Promise<Running> {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, ...env } as never,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const kill = (): void => void child.kill("SIGKILL");
  process.on("exit", kill).setMaxListeners(0);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "exit")]);
  if (typeof line !== "string") throw new Error(`${args.join(" ")} did not start.`);
  const { pid = 0 } = child;
  return {
    url: JSON.parse(line).url.replace("localhost", "127.0.0.1"),
    pid,
    megabytes: () => megabytesOf(pid),
    async stop() {
      child.kill();
      await once(child, "close");
      process.off("exit", kill);
    },
  };
}

export const startPlain = (DATABASE_URL: string, ...flags: string[]): Promise<Running> =>
  start(["scripts/launch.js", "bench/plain-server.ts", ...flags], { DATABASE_URL });

/** `BENCH_NODE_FLAGS` go to the server's Node, for `--cpu-prof`. `root` is a built checkout. */
export function startGate(
  dataDir: string,
  DATABASE_URL?: string,
  { pages = false, root = "." } = {},
): Promise<Running> {
  const flags = process.env.BENCH_NODE_FLAGS?.split(" ") ?? [];
  const args = [...flags, join(root, "bin/countersign.js"), "serve", "--json", "--port", "0", "--data", dataDir];
  if (!pages) args.push("--no-pages");
  return start(args, { DATABASE_URL, COUNTERSIGN_SETUP_CODE: SETUP_CODE });
}
