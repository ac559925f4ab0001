import { loadavg } from "node:os";
import { openCallers } from "./callers";
import { compare, drive, type Caller, type Measured } from "./drive";
import { filledLedger } from "./kept-ledger";
import { enrolOwner, signInOwner } from "./owner";
import { onPostgres, query, type Bench } from "./postgres";
import { startGate, startPlain, type Running } from "./servers";

// The table of docs/performance.md. BENCH_ENTRIES shortens the filling of the large ledger.

const CLIENTS = 32;
const LARGE = Number(process.env.BENCH_ENTRIES ?? 1_000_000);
const TURNS = { rounds: 4, seconds: 2 };
/** Until the compiler has settled. */
const WARM_REQUESTS = 5000;

const rows: Record<string, object> = {};
const round = (value: number): number => Number(value.toPrecision(3));
const describe = ({ rate, median, p99 }: Measured): string =>
  `${Math.round(rate)}/s, ${round(median)} ms, p99 ${round(p99)}`;

function report(work: string, ours: Measured, beside: Measured, by: "rate" | "median" = "rate"): void {
  rows[work] = { ours: describe(ours), beside: describe(beside), [`ratio of ${by}s`]: round(ours[by] / beside[by]) };
}

async function warm(callers: Caller[]): Promise<Caller[]> {
  for (let done = 0; done < WARM_REQUESTS;) done += (await drive(callers, 1)).latencies.length;
  return callers;
}

async function bytesOfACase(databaseUrl: string): Promise<number> {
  const [row] = await query<{ bytes: string }>(
    databaseUrl,
    `select sum(pg_total_relation_size(name::regclass)) / (select count(*) from cases) as bytes
     from unnest(array['entries', 'blobs', 'cases', 'records']) as name`,
  );
  return Math.round(Number(row?.bytes));
}

async function measure({ server, kept, fresh }: Bench, started: (starting: Promise<Running>) => Promise<Running>) {
  const filled = await filledLedger(server, kept, LARGE);
  const { databaseUrl, dataDir } = await fresh();
  const gate = await started(startGate(dataDir, databaseUrl));
  const owner = await enrolOwner(gate);
  const apart = await warm(await openCallers([gate], owner, CLIENTS, CLIENTS));
  const { url } = await started(startPlain(databaseUrl));
  const plain = await warm(apart.map(({ key }) => ({ url, key })));

  const judge = await started(startPlain(databaseUrl, "--judge"));
  const judging = await warm(apart.map(({ key }) => ({ url: judge.url, key })));

  const many = await compare({ plain, apart, judging }, TURNS);
  report(`${CLIENTS} clients, beside one INSERT`, many.apart, many.plain);
  report("Only judging and that INSERT, beside the INSERT", many.judging, many.plain);
  const one = await compare({ plain: plain.slice(0, 1), gate: apart.slice(0, 1), judging: judging.slice(0, 1) }, TURNS);
  report("One client, beside one INSERT", one.gate, one.plain, "median");
  report("The same, only judging", one.judging, one.plain, "median");

  const large = await started(startGate(filled.dataDir, filled.databaseUrl));
  const emptyPlace = await fresh();
  const empty = await started(startGate(emptyPlace.dataDir, emptyPlace.databaseUrl));
  const onLarge = await warm(await openCallers([large], await signInOwner(large), CLIENTS, 1));
  const onEmpty = await warm(await openCallers([empty], await enrolOwner(empty), CLIENTS, 1));
  const sizes = await compare({ onEmpty, onLarge }, TURNS);
  report(`${LARGE.toLocaleString("en")} entries, beside a new ledger`, sizes.onLarge, sizes.onEmpty);

  const worlds = await compare({ apart, together: await openCallers([gate], owner, CLIENTS, 1) }, TURNS);
  report("One world, beside separate worlds", worlds.together, worlds.apart);
  const stored = await bytesOfACase(databaseUrl);

  const second = await started(startGate(dataDir, databaseUrl));
  const nodes = await compare(
    { apart, spread: await warm(await openCallers([gate, second], owner, CLIENTS, 1)) },
    TURNS,
  );
  report("Two nodes on one world, beside one node", nodes.spread, nodes.apart);

  const embedded = await started(startGate(`${dataDir}-embedded`));
  const inside = await warm(await openCallers([embedded], await enrolOwner(embedded), CLIENTS, 1));
  const kinds = await compare({ apart, inside, lone: apart.slice(0, 1), loneInside: inside.slice(0, 1) }, TURNS);
  report("Embedded, beside PostgreSQL", kinds.inside, kinds.apart);
  report("Embedded with one client, beside PostgreSQL", kinds.loneInside, kinds.lone, "median");

  console.table(rows);
  const shares = [worlds.together, nodes.spread].map(({ leastShare }) => round(leastShare));
  console.log(`The least served client's share of the mean: ${shares[0]} on one world, ${shares[1]} over two nodes.`);
  console.log(`Stored for a case, indexes included: ${stored} bytes.`);
  console.log(`Resident: ${Math.round(gate.megabytes())} MB, and ${Math.round(embedded.megabytes())} MB embedded.`);
}

console.log(`Load average at the start: ${loadavg()[0]?.toFixed(1)}.`);
await import("./decide-report");
await onPostgres(async (bench) => {
  const running: Running[] = [];
  const started = async (starting: Promise<Running>): Promise<Running> => {
    const one = await starting;
    running.push(one);
    return one;
  };
  await measure(bench, started).finally(() => Promise.all(running.map(({ stop }) => stop())));
});
