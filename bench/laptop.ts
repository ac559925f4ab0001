import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@/lib/client/client";
import { createAgentKey } from "@/lib/client/signing";
import { BIN } from "./connected";
import { enrolOwner, signInOwner } from "./owner";
import { inScratch } from "./scratch";
import { megabytesOf, startGate } from "./servers";

// Resident memory of a server with the embedded database after a coding agent's calls, with no page opened.
// BENCH_CALLS changes their number.

const CALLS = Number(process.env.BENCH_CALLS ?? 1000);
const CALLS_OF_A_RUN = 250;
const RESULT_CHARS = 1600;
const STARTS = ["first start", "later start"];

/** Text that does not repeat within a thousand results: this project's own source. */
const source = readdirSync("lib", { recursive: true, encoding: "utf8" })
  .filter((file) => /^(?!analysis\/scan).*(?<!\.test|\.generated)\.ts$/.test(file))
  .sort()
  .map((file) => readFileSync(join("lib", file), "utf8"))
  .join("");

function callNumber(n: number): Parameters<Client["call"]>[1] & object {
  const file_path = `/project/src/part${n}.ts`;
  const facts = (more = {}) => ({ files: { [file_path]: { exists: true, type: "file", ...more } } });
  const edit = { file_path, old_string: "one", new_string: `two ${n}` };
  const calls = [
    { tool: "Read", args: { file_path }, facts: facts() },
    { tool: "Bash", args: { command: `git status --short && grep -n part${n} ${file_path} | head -20` } },
    { tool: "Edit", args: edit, facts: facts({ text: "one\n", copied: true }) },
  ];
  return calls[n % calls.length] as never;
}

async function work(url: string, token: string): Promise<void> {
  const client = new Client({ url, token });
  let run = "";
  for (let n = 0; n < CALLS; n++) {
    if (n % CALLS_OF_A_RUN === 0)
      run = (await client.call("openRun", { body: { instruction: "Tidy up the parts.", cwd: "/project" } })).id;
    const { id, status, redeemed } = await client.call("propose", {
      id: run,
      body: { ...callNumber(n), redeem: true },
    });
    if (!redeemed) throw new Error(`Call ${n} is ${status}.`);
    const at = (n * RESULT_CHARS) % (source.length - RESULT_CHARS);
    const result = source.slice(at, at + RESULT_CHARS).toWellFormed();
    await client.call("report", { id, body: { ok: true, result } });
  }
}

const rows: Record<string, object> = {};

async function measure(name: string, pid: number, url: string, key: string): Promise<void> {
  const started = Math.round(megabytesOf(pid));
  await work(url, key);
  const [after, peak] = [megabytesOf(pid), megabytesOf(pid, "VmHWM")].map(Math.round);
  rows[name] = { "MB once started": started, [`MB after ${CALLS} calls`]: after, "peak MB": peak };
}

await inScratch(async (scratch) => {
  const cwd = join(scratch, "project");
  mkdirSync(cwd);
  const env = { PATH: process.env.PATH, HOME: scratch, COUNTERSIGN_PASSPHRASE: "for the bench" } as never;
  const countersign = async <T>(...args: string[]): Promise<T> =>
    JSON.parse((await promisify(execFile)(process.execPath, [BIN, ...args, "--json"], { cwd, env })).stdout);

  for (const start of STARTS) {
    try {
      const { keyFile } = await countersign<{ keyFile: string }>("connect", "claude-code");
      const { url, key } = JSON.parse(readFileSync(keyFile, "utf8")) as { url: string; key: string };
      const { pid } = await countersign<{ pid: number }>("local", "status");
      await measure(`connect, ${start}`, pid, url, key);
    } finally {
      await countersign("local", "stop");
    }
  }
  for (const start of STARTS) {
    const gate = await startGate(join(scratch, "data"), undefined, { pages: true });
    const owner = await (start === STARTS[0] ? enrolOwner(gate) : signInOwner(gate));
    await measure(`serve, ${start}`, gate.pid, gate.url, (await createAgentKey(owner, { role: "coding" })).key);
    await gate.stop();
  }
});
console.table(rows);
