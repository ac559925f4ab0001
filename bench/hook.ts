import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { medianAt } from "./measure";
import { SETUP_CODE } from "./owner";
import { inScratch } from "./scratch";
import { startGate } from "./servers";

// BENCH_DATABASE_URL may name an empty PostgreSQL database to use in place of the embedded one.

const WARM_UP = 15;
const ROUNDS = 40;
const BIN = resolve("bin/countersign.js");
const HOOK = resolve("bin/countersign-hook.cjs");
const DATABASE_URL = process.env.BENCH_DATABASE_URL;

type Options = { cwd: string; env: NodeJS.ProcessEnv; encoding: "utf8" };

function milliseconds(options: Options, args: string[], event?: object): number {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, input: JSON.stringify(event) });
  if (status !== 0 || stdout || stderr) throw new Error(`The call was not allowed: ${stdout}${stderr}`);
  return performance.now() - start;
}

function measure(options: Options, keyFile: string): void {
  const { cwd } = options;
  const flags = ["claude-code", "--wait", "0", "--key-file", keyFile];
  const call = (tool_name: string, tool_input: object): object => {
    return { hook_event_name: "PreToolUse", session_id: "bench", cwd, tool_name, tool_input };
  };
  const read = call("Read", { file_path: join(cwd, "a.txt") });
  const edit = call("Edit", { file_path: join(cwd, "a.txt"), old_string: "one", new_string: "two" });
  const subjects: [string, string[], object?][] = [
    ["node -e 0", ["-e", "0"]],
    ["Read", [HOOK, ...flags], read],
    ["Bash", [HOOK, ...flags], call("Bash", { command: "git status --short && ls" })],
    ["Edit of a tracked file", [HOOK, ...flags], edit],
    ["Read, through `countersign hook`", [BIN, "hook", ...flags], read],
  ];
  // In turns, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () =>
    subjects.map(([, args, event]) => milliseconds(options, args, event)),
  ).slice(WARM_UP);
  const rows = subjects.map(([name], index) => [
    name,
    {
      "median ms": Math.round(medianAt(rounds, index)),
      ratio: Number((medianAt(rounds, index) / medianAt(rounds, 0)).toFixed(2)),
    },
  ]);
  console.table(Object.fromEntries(rows));
  console.log(
    `${ROUNDS} rounds, ${DATABASE_URL ? "PostgreSQL" : "embedded database"}, load average ${loadavg()[0]?.toFixed(1)}.`,
  );
}

await inScratch(async (scratch) => {
  const cwd = join(scratch, "project");
  // No NODE_* variable, since some slow every start alike and would flatter the ratio.
  const options: Options = { cwd, env: { PATH: process.env.PATH, HOME: scratch } as never, encoding: "utf8" };
  const countersign = (...args: string[]): string =>
    execFileSync(process.execPath, [BIN, ...args], { ...options, stdio: "pipe" });
  mkdirSync(cwd);
  writeFileSync(join(cwd, "a.txt"), "one\n");
  execFileSync("sh", ["-c", "git init -q && git add a.txt"], options);
  const gate = await startGate(join(scratch, "data"), DATABASE_URL);
  try {
    countersign("login", "--url", gate.url, "--name", "Bench", "--code", SETUP_CODE);
    measure(options, JSON.parse(countersign("connect", "claude-code", "--json")).keyFile);
  } finally {
    await gate.stop();
  }
});
