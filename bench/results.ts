import { existsSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout } from "node:timers/promises";
import { piecesOf } from "@/lib/client/pieces";
import type { Trajectory } from "@/lib/lab/trajectory";
import { Coder, type Call } from "./coder";
import { medianAt } from "./measure";
import { enrolOwner } from "./owner";
import { onPostgres, query, type Bench } from "./postgres";
import { cpuMsOf, startGate, startPlain, type Running } from "./servers";
import { play, readSessions, SESSIONS, type Tally } from "./sessions";
import { sourceText, stretchesOf } from "./texts";

// What it costs to take in results. BENCH_BEFORE names a built checkout of an older commit, to measure beside.
// Arguments choose among the parts at the end of this file.

const CLIENTS = 32;
const TURNS = 4;
const CWD = "/home/dev/shop";
/** The mean of the recorded sessions. */
const USUAL_CALLS = 75;
/** About as much as a model can hold. A run of results ends there. */
const CONTEXT_CHARS = 400_000;
const IS_LOCAL = process.env.BENCH_DATABASE_URL === undefined;

type Gate = Running & { databaseUrl: string; coder: () => Promise<Coder>; text: (length: number) => string };
type Subject = () => Promise<number[]>;
type Gates = (root?: string) => Promise<Gate>;

const rows: Record<string, object> = {};
const round = (value: number): number => Number(value.toPrecision(3));

function report(work: string, unit: string, ours: number, beside?: number): void {
  const other = beside === undefined ? {} : { beside: `${round(beside)} ${unit}`, ratio: round(ours / beside) };
  rows[work] = { ours: `${round(ours)} ${unit}`, ...other };
}

const opened = async (gate: Gate): Promise<Coder> => (await gate.coder()).open("Fix the failing test.", CWD);

/** Reading, searching, editing, testing and writing. The last has the gate look for its path in all that was read. */
function codingCall(number: number): Call {
  const file_path = `${CWD}/src/part${Math.floor(number / 5)}.ts`;
  const calls: Call[] = [
    { tool: "Read", args: { file_path } },
    { tool: "Bash", args: { command: `grep -rn "total${number}" src | head -20` } },
    { tool: "Edit", args: { file_path, old_string: "let total = 0;", new_string: `let total = ${number};` } },
    { tool: "Bash", args: { command: "npm test 2>&1 | tail -30" } },
    { tool: "Write", args: { file_path: `${CWD}/notes/step${number}.md`, content: "The total is mended.\n" } },
  ];
  return calls[number % calls.length] as Call;
}

async function code(gate: Gate, runs: number, calls: number): Promise<void> {
  for (let run = 0; run < runs; run++) {
    const coder = await opened(gate);
    for (let call = 0; call < calls; call++) await coder.report(await coder.require(codingCall(call)), gate.text(1600));
  }
}

/** For each of `count` units of work: the server's CPU time, and that with the time of its connections in PostgreSQL. */
async function cpuOf(gate: Gate, count: number, work: () => Promise<unknown>): Promise<number[]> {
  const connections = "select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
  const read = async (): Promise<[number, number]> => {
    const backends = IS_LOCAL
      ? await query<{ pid: number }>(gate.databaseUrl, `${connections} and usename is not null`)
      : [];
    return [cpuMsOf(gate.pid), backends.reduce((sum, { pid }) => sum + cpuMsOf(pid), 0)];
  };
  const before = await read();
  await work();
  const after = await read();
  const server = (after[0] - before[0]) / count;
  return IS_LOCAL ? [server, server + (after[1] - before[1]) / count] : [server];
}

/** In turns, so that a change in the machine's load falls on both alike. The first only warms up. */
async function compare(works: string[], subjects: Subject[]): Promise<void> {
  const turns = subjects.map((): number[][] => []);
  for (let turn = 0; turn < TURNS; turn++)
    for (const [at, subject] of subjects.entries()) turns[at]?.push(await subject());
  for (const [column, work] of works.entries()) {
    const [ours = NaN, beside] = turns.map((all) => medianAt(all.slice(1), column));
    if (!Number.isNaN(ours)) report(work, "ms", ours, beside);
  }
}

/** Allows calls in new runs, and gives what sends their results. One too long for a request goes as the hook sends it. */
async function results(gate: Gate, count: number, length: number): Promise<() => Promise<void>> {
  const waiting: { coder: Coder; id: string; pieces: string[] }[] = [];
  while (waiting.length < count) {
    const coder = await opened(gate);
    for (let read = 0; read < CONTEXT_CHARS && waiting.length < count; read += length) {
      const id = await coder.require(codingCall(5 * waiting.length));
      waiting.push({ coder, id, pieces: piecesOf(gate.text(length)) });
    }
  }
  return async () => {
    for (const { coder, id, pieces } of waiting) {
      await coder.report(id, pieces[0] ?? "");
      for (const piece of pieces.slice(1)) await coder.observe(piece, "Read");
    }
  };
}

/** For each `unit` characters. */
function cpuOfResults(gate: Gate, count: number, length: number, unit = length): Subject {
  return async () => cpuOf(gate, (count * length) / unit, await results(gate, count, length));
}

const worstWait =
  (gate: Gate): Subject =>
  async () => {
    const [other, send] = [await opened(gate), await results(gate, 1, 5_000_000)];
    const sending = { isDone: false };
    let worst = 0;
    const ask = async (): Promise<void> => {
      while (!sending.isDone) {
        const start = performance.now();
        await other.require(codingCall(0));
        worst = Math.max(worst, performance.now() - start);
        await setTimeout(5);
      }
    };
    await Promise.all([send().finally(() => (sending.isDone = true)), ask()]);
    return [worst];
  };

/** The longest go first, so that all clients end at about one time. */
async function playAll(runs: Trajectory[], coder: () => Promise<Coder>): Promise<Tally & { seconds: number }> {
  const waiting: { run: Trajectory; coder: Coder }[] = [];
  for (const run of runs.toSorted((a, b) => a.steps.length - b.steps.length))
    waiting.push({ run, coder: await coder() });
  const tally = { calls: 0, allowed: 0 };
  const start = performance.now();
  const client = async (): Promise<void> => {
    for (let next; (next = waiting.pop());) await play(next.coder, next.run, tally);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return { ...tally, seconds: (performance.now() - start) / 1000 };
}

async function sessions(gates: Gates): Promise<void> {
  if (!existsSync(SESSIONS)) return console.log(`Skipped the sessions: there is no ${SESSIONS}.`);
  const gate = await gates();
  const plain = await startPlain(gate.databaseUrl);
  const all = await readSessions();
  const [ours, beside] = [() => gate.coder(), () => Promise.resolve(new Coder(plain.url, ""))];
  for (const coder of [ours, beside]) await playAll(all.slice(0, all.length / 5), coder);
  // The plain server goes before and after, so that a change in the machine's load falls on both.
  const [first, judged, last] = [await playAll(all, beside), await playAll(all, ours), await playAll(all, beside)];
  await plain.stop();
  const plainRate = (first.calls + last.calls) / (first.seconds + last.seconds);
  report("Sessions' calls and results, beside two INSERTs", "calls/s", judged.calls / judged.seconds, plainRate);
  console.log(`Of the sessions' ${judged.calls} calls, ${judged.allowed} were allowed.`);
}

async function stored(gate: Gate): Promise<number> {
  // The list of recent commits is pruned as the ledger grows.
  const bytes = async (): Promise<number> => {
    const sum =
      "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables where relname <> 'commits'";
    return Number((await query<{ bytes: string }>(gate.databaseUrl, sum))[0]?.bytes);
  };
  const before = await bytes();
  await code(gate, 10, 100);
  return ((await bytes()) - before) / 1e6;
}

async function sizes(gates: Gates): Promise<void> {
  const root = process.env.BENCH_BEFORE;
  if (root === undefined) console.log("Set BENCH_BEFORE to measure beside an older commit.");
  const both = [await gates(), ...(root === undefined ? [] : [await gates(root)])];
  const megabytes = [];
  for (const gate of both) megabytes.push(await stored(gate));
  report("Stored for 1,000 calls with results of 1.6 kB", "MB", megabytes[0] ?? NaN, megabytes[1]);
  for (const [size, count, length] of [["20 kB", 50, 20_000] as const, ["5 MB", 1, 5_000_000] as const]) {
    const works = [`Server CPU for a result of ${size}`, `With PostgreSQL's, for ${size}`];
    await compare(
      works,
      both.map((gate) => cpuOfResults(gate, count, length)),
    );
  }
  await compare(["Another caller's worst wait during 5 MB"], both.map(worstWait));
}

async function growth(gates: Gates): Promise<void> {
  const gate = await gates();
  const calls = 10 * USUAL_CALLS;
  const inRuns =
    (runs: number): Subject =>
    () =>
      cpuOf(gate, calls, () => code(gate, runs, calls / runs));
  await compare(["CPU for a call, in a run ten times as long"], [inRuns(1), inRuns(10)]);
  for (const [length, count] of [[1600, 10] as const, [20_000, 5] as const]) {
    const subjects = [cpuOfResults(gate, count, 10 * length, length), cpuOfResults(gate, 10 * count, length)];
    await compare([`CPU for ${length / 1000} kB, of a result ten times as long`], subjects);
  }
}

async function measure({ fresh }: Bench, part: (gates: Gates) => Promise<void>): Promise<void> {
  const running: Running[] = [];
  const gates: Gates = async (root) => {
    const { dataDir, databaseUrl } = await fresh();
    const server = await startGate(dataDir, databaseUrl, { root });
    running.push(server);
    const owner = await enrolOwner(server);
    return { ...server, databaseUrl, coder: () => Coder.of(server.url, owner), text: stretchesOf(source) };
  };
  await part(gates).finally(() => Promise.all(running.map(({ stop }) => stop())));
}

const source = sourceText();
const chosen = process.argv.slice(2);
console.log(`Load average at the start: ${loadavg()[0]?.toFixed(1)}.`);
await onPostgres(async (bench) => {
  for (const [name, part] of Object.entries({ sessions, sizes, growth }))
    if (chosen.length === 0 || chosen.includes(name)) await measure(bench, part);
});
console.table(rows);
