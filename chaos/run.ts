import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Database } from "@/server/database/database";
import { openDatabase } from "@/server/database/open";
import { ENTRY } from "@/server/ithz/entry-row";
import { rebuild } from "@/server/ithz/rebuild";
import type { Aftermath } from "./checks";
import { setUpClients } from "./clients";
import type { Cluster } from "./cluster";
import { faultsFor } from "./faults";
import { Journal } from "./journal";
import { seeded } from "./random";

const PATIENCE_MS = 90_000;

/** A run that never heard one of these has not tried what the checks are about. */
const MUST_HEAR = ["allowed", "denied", "held", "halted", "capability_spent", "capability_void"];

/** A fault, and the time from its end until every node had granted a new redemption. */
export type Survived = { fault: string; recoveryMs: number };
type Course = { seed: string; faults: number; enough?: AbortSignal; onFault?: (survived: Survived) => void };

async function inTime<T>(what: string, work: (givenUp: AbortSignal) => Promise<T>): Promise<T> {
  const over = new AbortController();
  const late = sleep(PATIENCE_MS, null, over).then(() => Promise.reject(new Error(`Gave up waiting for ${what}.`)));
  return Promise.race([work(over.signal), late]).finally(() => over.abort());
}

const until = (what: string, done: () => boolean) =>
  inTime(what, async (signal) => {
    while (!done()) await sleep(20, null, { signal });
  });

/** The seed fixes the faults, their order and their victims. What each interrupts is up to the machine. */
export async function runChaos(cluster: Cluster, { seed, faults, enough, onFault }: Course): Promise<Aftermath> {
  const { nodes } = cluster;
  const random = seeded(seed);
  const journal = new Journal();
  await inTime("the first start", () => Promise.all(nodes.map((node) => node.start())));
  const clients = await setUpClients(cluster, journal, seed);

  async function everyNodeWorks(after: string): Promise<number> {
    const since = performance.now();
    const works = (node: number) => journal.redemptions.some((told) => told.node === node && told.sent > since);
    await until(`a redemption on every node after ${after}`, () => nodes.every((_, node) => works(node)));
    return performance.now() - since;
  }

  const stop = new AbortController();
  const working = clients.work(stop.signal);
  try {
    await everyNodeWorks("the start");
    const coming = faultsFor(cluster, random);
    for (let count = 0; count < faults && !enough?.aborted; count++) {
      const [fault, inflict] = coming.next().value;
      await sleep(random.below(200));
      await inTime(fault, () => inflict(cluster, random.pick(nodes), random));
      const recoveryMs = await everyNodeWorks(fault);
      onFault?.({ fault, recoveryMs });
    }
    const signed = () => journal.acknowledged.some(([type]) => type === "case.signed");
    await until("every kind of answer", () => signed() && MUST_HEAR.every((what) => journal.heard[what]));
  } finally {
    stop.abort();
  }
  await inTime("the clients", () => working);
  const bundles = await inTime("the bundles", () => Promise.all(nodes.map((_, node) => clients.exportFrom(node))));
  await Promise.all(nodes.map((node) => node.kill()));

  return {
    journal,
    bundles,
    trusted: { vkey: cluster.vkey, owner: clients.firstOwner },
    crashes: nodes.reduce((sum, { crashes }) => sum + crashes, 0),
    ended: cluster.postgres && new Date().toISOString(),
    ...(await withDatabase(cluster, readStored)),
  };
}

export async function withDatabase<T>({ postgres, nodes }: Cluster, use: (database: Database) => Promise<T>) {
  const database = await openDatabase({ url: postgres?.url, dataDir: nodes[0].dataDir, migrations: "drizzle" });
  return use(database).finally(() => database.close());
}

export async function readStored(database: Database): Promise<Pick<Aftermath, "entries" | "drift">> {
  const rows = await database.rows<{ body: string }>(sql`select ${ENTRY} as body from entries order by seq`);
  const { drift } = await rebuild(database, { check: true, seen: { size: 0, root: "" } });
  return { entries: rows.map(({ body }) => JSON.parse(body)), drift };
}
