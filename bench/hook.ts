import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

// BENCH_DATABASE_URL may name an empty PostgreSQL database to use in place of the embedded one.

const WARM_UP = 15;
const ROUNDS = 40;
const BIN = resolve("bin/countersign.js");
const HOOK = resolve("bin/countersign-hook.cjs");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "countersign-bench-")));
const cwd = join(scratch, "project");
// No NODE_* variable, since some slow every start alike and would flatter the ratio.
const env = {
  PATH: process.env.PATH,
  DATABASE_URL: process.env.BENCH_DATABASE_URL,
  HOME: scratch,
  COUNTERSIGN_SETUP_CODE: "a setup code for the bench",
};
const options = { cwd, env: env as never, encoding: "utf8" } as const;
const countersign = (...args: string[]): string =>
  execFileSync(process.execPath, [BIN, ...args], { ...options, stdio: "pipe" });

function milliseconds(args: string[], event?: object): number {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { ...options, input: JSON.stringify(event) });
  if (status !== 0 || stdout || stderr) throw new Error(`The call was not allowed: ${stdout}${stderr}`);
  return performance.now() - start;
}

function measure(keyFile: string): void {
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
    subjects.map(([, args, event]) => milliseconds(args, event)),
  ).slice(WARM_UP);
  const median = (index: number): number =>
    rounds.map((round) => round[index] ?? NaN).sort((a, b) => a - b)[ROUNDS / 2] ?? NaN;
  const rows = subjects.map(([name], index) => [
    name,
    { "median ms": Math.round(median(index)), ratio: Number((median(index) / median(0)).toFixed(2)) },
  ]);
  console.table(Object.fromEntries(rows));
  console.log(
    `${ROUNDS} rounds, ${env.DATABASE_URL ? "PostgreSQL" : "embedded database"}, load average ${loadavg()[0]?.toFixed(1)}.`,
  );
}

mkdirSync(cwd);
writeFileSync(join(cwd, "a.txt"), "one\n");
execFileSync("sh", ["-c", "git init -q && git add a.txt"], options);
const serve = [BIN, "serve", "--json", "--no-pages", "--port", "0", "--data", join(scratch, "data")];
const server = spawn(process.execPath, serve, { env: env as never, stdio: ["ignore", "pipe", "inherit"] });
try {
  const [line] = await once(createInterface(server.stdout), "line");
  countersign("login", "--url", JSON.parse(line).url, "--name", "Bench", "--code", env.COUNTERSIGN_SETUP_CODE);
  measure(JSON.parse(countersign("connect", "claude-code", "--json")).keyFile);
} finally {
  server.kill();
  await once(server, "close");
  rmSync(scratch, { recursive: true });
}
