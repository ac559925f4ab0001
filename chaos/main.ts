import { Command } from "commander";
import { z } from "zod";
import { isRedemption } from "@/lib/schema/call";
import { runChecks } from "./checks";
import { buildCluster } from "./cluster";
import { runChaos, type Survived } from "./run";

const program = new Command("npm run chaos --")
  .option("--seed <text>", "fixes the faults and their order", "1")
  .option("--faults <count>", "how many to inflict", "200")
  .option("--embedded", "one node on the embedded database", false)
  .option("--pgbouncer", "reach PostgreSQL through PgBouncer in transaction mode", false)
  .parse();
const { seed, embedded, pgbouncer, faults: count } = program.opts();
const faults = z.coerce.number().int().min(1).safeParse(count).data ?? program.error("--faults must be 1 or more.");

const cluster = await buildCluster(embedded, undefined, undefined, pgbouncer);
// The first signal ends the faults, and the checks still run.
const enough = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"])
  process.on(signal, () => (enough.signal.aborted ? process.exit(1) : enough.abort()));

const survived: Survived[] = [];
function onFault(one: Survived): void {
  console.error(`${survived.push(one)}/${faults} ${one.fault}: working again in ${Math.round(one.recoveryMs)} ms`);
}

function recoveryOf(fault: string) {
  const times = survived.filter((one) => one.fault === fault).map(({ recoveryMs }) => Math.round(recoveryMs));
  times.sort((a, b) => a - b);
  return { times: times.length, "median recovery, ms": times[times.length >> 1], "longest, ms": times.at(-1) };
}

try {
  const aftermath = await runChaos(cluster, { seed, faults, enough: enough.signal, onFault });
  const { journal, entries } = aftermath;
  const stored = (type: string) => entries.filter((entry) => entry.type === type).length;
  console.table(Object.fromEntries(survived.map(({ fault }) => [fault, recoveryOf(fault)])));
  console.table({
    entries: entries.length,
    acknowledgements: journal.acknowledged.length,
    "redemptions granted": journal.redemptions.length,
    "redemptions stored": entries.filter(isRedemption).length,
    halts: stored("halt.issued"),
    hearings: stored("hearing.closed"),
    signatures: stored("case.signed"),
    checkpoints: journal.checkpoints.length,
    ...Object.fromEntries(Object.entries(journal.heard).map(([what, times]) => [`answered ${what}`, times])),
  });
  for (const [check, found] of Object.entries(await runChecks(aftermath))) {
    if (embedded && check === "no entry from the future") continue;
    console.log([`${found.length > 0 ? "FAILED" : "ok"}: ${check}`, ...found.slice(0, 10)].join("\n  "));
    if (found.length > 0) process.exitCode = 1;
  }
} catch (error) {
  console.error(error);
  process.exitCode = 1;
} finally {
  if (process.exitCode) for (const { dataDir, log } of cluster.nodes) console.error(`The log of ${dataDir}:\n${log}`);
  await cluster.remove();
}
