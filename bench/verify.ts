import { hash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { canonical } from "@/lib/base/json";
import type { ExportQuery } from "@/lib/client/routes/ledger";
import { BUNDLE_FORMAT, BUNDLE_NAME, entryLine, sealed } from "@/lib/log/bundle";
import { signCheckpoint } from "@/lib/log/checkpoint";
import { Frontier, leafHash } from "@/lib/log/merkle";
import type { VerifyOptions } from "@/lib/verify/report";
import { verifyBundle } from "@/lib/verify/verify";
import type { Context } from "@/server/context";
import { listEntries } from "@/server/ithz/entries";
import { exportBundle } from "@/server/ithz/export";
import { serve } from "@/server/serve";
import { fill, optionsAt } from "./fill";
import { cpuMicroseconds, median } from "./measure";
import { inScratch } from "./scratch";

const ENTRIES = Number(process.env.BENCH_ENTRIES ?? 20_000);
const ROUNDS = 5;
const RUNS = [50_000, 500_000];
const MB = 1e6;

async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = cpuMicroseconds();
  await work();
  return (cpuMicroseconds() - start) / 1e6;
}

async function plainLoop(file: string): Promise<void> {
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8") as AsyncIterable<string>) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      JSON.parse(line);
      hash("sha256", line);
    }
  }
}

async function verify(file: string, options: VerifyOptions = {}): Promise<void> {
  const { failure } = await verifyBundle(createReadStream(file), options);
  if (failure) throw new Error(failure.message);
}

async function write(context: Context, file: string, query: ExportQuery): Promise<string> {
  await pipeline(await exportBundle(context, query), createWriteStream(file));
  return `${((await stat(file)).size / MB).toFixed(2)} MB`;
}

/** Each round runs the plain loop and then the verifier, so that both meet the same load. Returns µs an entry. */
async function time(what: string, file: string, entries: number, options: VerifyOptions = {}): Promise<number> {
  const ratios: number[] = [];
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const plain = await cpuSeconds(() => plainLoop(file));
    const seconds = await cpuSeconds(() => verify(file, options));
    ratios.push(seconds / plain);
    times.push((1e6 * seconds) / entries);
  }
  const [ratio, microseconds] = [median(ratios), median(times)];
  const shown = ratios.sort((a, b) => a - b).map((one) => one.toFixed(1));
  const each = `${microseconds.toFixed(0)} µs an entry`;
  console.log(`${what}: ${ratio.toFixed(1)} times the plain loop (the median of ${shown.join(", ")}), ${each}.`);
  return microseconds;
}

/** The hardest ledger for memory: every entry opens a run. */
async function writeRuns({ identity }: Context, file: string, runs: number): Promise<void> {
  const { ledger, vkey, publicKey } = identity.key;
  function* entries(): Generator<string> {
    const common = { v: 1, time: new Date(0).toISOString() };
    let text = canonical({ ...common, type: "ledger.opened", seq: 0, prev: null, govPrev: null, ledger, vkey });
    for (let seq = 1; seq <= runs; seq++) {
      yield text;
      const links = { seq, prev: leafHash(text), govPrev: 0, runPrev: null };
      text = canonical({ ...common, ...links, type: "run.opened", run: `run_${seq}` });
    }
  }
  const frontier = new Frontier();
  for (const text of entries()) frontier.append(leafHash(text));
  const sign = (message: Uint8Array): Uint8Array => identity.key.sign(message);
  const checkpoint = signCheckpoint({ origin: ledger, size: runs, root: frontier.root() }, publicKey, sign);
  function* lines(): Generator<string> {
    yield canonical({ bundle: BUNDLE_NAME, v: BUNDLE_FORMAT, vkey, checkpoint, selection: {} });
    for (const text of entries()) yield entryLine(text);
  }
  await pipeline(sealed(lines(), sign), createWriteStream(file));
}

function liveBytes(): number {
  if (!globalThis.gc) throw new Error("Run node with --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

async function memory(file: string, runs: number): Promise<void> {
  const before = liveBytes();
  let [peak, next] = [before, 0];
  const onProgress: VerifyOptions["onProgress"] = ({ entries, total }) => {
    if (entries < next) return;
    peak = Math.max(peak, liveBytes());
    next += total / 13;
  };
  await verify(file, { linksOnly: true, onProgress });
  console.log(`Links and tree of ${runs} runs: ${((peak - before) / MB).toFixed(1)} MB more on the heap, at most.`);
}

/** Fills a ledger and exports it whole. Returns how many entries it has. */
async function exportLedger(name: string, size: number, more?: (context: Context) => Promise<void>): Promise<number> {
  const place = { dataDir: `${name}.data` };
  await fill(place, size);
  const { context, close } = await serve(optionsAt(place));
  try {
    console.log(`A ledger of ${context.store.tree.size} entries: ${await write(context, name, {})}.`);
    await more?.(context);
    return context.store.tree.size;
  } finally {
    await close();
  }
}

await inScratch(async (folder) => {
  const file = (name: string | number): string => path.join(folder, `${name}.jsonl`);
  const entries = await exportLedger(file("all"), ENTRIES, async (context) => {
    const found = await listEntries(context.database, { below: ENTRIES / 2, limit: 2 });
    const id = found.map(({ entry }) => entry.case).find(Boolean);
    console.log(`One of its cases: ${await write(context, file("case"), { case: id })}.`);
    for (const runs of RUNS) await writeRuns(context, file(runs), runs);
  });
  await verify(file("case"));
  await time("Links and tree", file("all"), entries, { linksOnly: true });
  const usual = await time("Full verification", file("all"), entries);
  for (const runs of RUNS) await memory(file(runs), runs);

  const tenfold = await time("Ten times the ledger", file("large"), await exportLedger(file("large"), 10 * ENTRIES));
  console.log(`There, an entry costs ${(tenfold / usual).toFixed(2)} times as much.`);
});
