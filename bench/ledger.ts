import { loadavg } from "node:os";
import { rangeOf, type CaseFilter } from "@/lib/client/routes/search-filter";
import { serve } from "@/server/serve";
import { optionsAt } from "./fill";
import { filledLedger } from "./kept-ledger";
import { median } from "./measure";
import { signInOwner } from "./owner";
import { onPostgres } from "./postgres";

// Fills two databases on a throw-away PostgreSQL. To keep them for another run, name a server in
// BENCH_DATABASE_URL and a folder in BENCH_DATA.

const SIZES = [10_000, Number(process.env.BENCH_ENTRIES ?? 1_000_000)];
const WARM_UP = 10;
const ROUNDS = 60;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

async function openLedger(server: string, folder: string, size: number) {
  const place = await filledLedger(server, folder, size);
  const serving = await serve(optionsAt(place));
  const { client, id } = await signInOwner(serving);
  return { size, client, signer: id, close: serving.close };
}

type Ledger = Awaited<ReturnType<typeof openLedger>>;
type Spot = Ledger & { seq: number; id: string; run: string };
/** Answers with the number of rows that it got. */
type Subject = (spot: Spot) => Promise<number>;

const quarter = rangeOf("last-quarter", Date.now());
const list =
  (query: (spot: Spot) => CaseFilter & { cursor?: string; limit?: number }): Subject =>
  async (spot) =>
    (await spot.client.call("listCases", { query: query(spot) })).cases.length;
const chart =
  (query: CaseFilter): Subject =>
  async ({ client }) =>
    (await client.call("getActivity", { query })).bars.length;

// Rare cases are asked for ten at a time, so that both ledgers fill the page.
const SUBJECTS: Record<string, Subject> = {
  "Newest cases": list(() => ({})),
  "Cases from any page": list(({ seq }) => ({ cursor: String(seq) })),
  "By run": list(({ run }) => ({ run })),
  "By role": list(() => ({ role: "analyst" })),
  "By tool": list(() => ({ tool: "purge" })),
  "By status": list(() => ({ status: "denied", limit: 10 })),
  "By rule": list(() => ({ rule: "S-4" })),
  "By signer": list(({ signer }) => ({ signer })),
  "By text": list(() => ({ text: "update record" })),
  "Destructive, last quarter": list(() => ({ ...quarter, destructive: "true", limit: 10 })),
  "Text that no case has": list(() => ({ text: "nowhere" })),
  "Rule that no case has": list(() => ({ rule: "S-9" })),
  "Live capabilities": list(() => ({ capability: "live" })),
  "Held cases": async ({ client }) => (await client.call("listHolds")).cases.length,
  "Entries from any page": async ({ client, seq }) =>
    (await client.call("listEntries", { query: { cursor: String(seq) } })).entries.length,
  "A case": async ({ client, id }) => (await client.call("getCaseFile", { id })).entries.length,
  "An inclusion proof": async ({ client, seq }) => (await client.call("getEntry", { id: String(seq) })).proof.length,
  "A consistency proof": async ({ client, seq, size }) =>
    (await client.call("getConsistency", { query: { from: seq, to: size } })).proof.length,
  "Chart, all time": chart({}),
  "Chart, destructive, last quarter": chart({ ...quarter, destructive: "true" }),
};

/** Another place in the ledger each round, spread over all but its start. */
async function spotIn(ledger: Ledger, round: number): Promise<Spot> {
  const seq = Math.floor(ledger.size * (0.05 + 0.95 * ((round * GOLDEN) % 1)));
  const [found] = (await ledger.client.call("listCases", { query: { cursor: String(seq), limit: 1 } })).cases;
  if (!found) throw new Error("The ledger has no cases.");
  return { ...ledger, seq, id: found.id, run: found.run };
}

async function measure(ledgers: Ledger[]): Promise<void> {
  const table: Record<string, object> = {};
  let places = 0;
  for (const [name, subject] of Object.entries(SUBJECTS)) {
    const sides = ledgers.map((ledger) => ({ ledger, times: [] as number[], rows: 0 }));
    // In turns, so that a change in the machine's load falls on both alike.
    for (let round = -WARM_UP; round < ROUNDS; round++, places++) {
      for (const side of round % 2 ? sides : sides.toReversed()) {
        const spot = await spotIn(side.ledger, places);
        const start = performance.now();
        side.rows = await subject(spot);
        if (round >= 0) side.times.push(performance.now() - start);
      }
    }
    const [small = NaN, large = NaN] = sides.map(({ times }) => median(times));
    table[name] = {
      rows: sides.map(({ rows }) => rows).join(" / "),
      "small, ms": Number(small.toFixed(1)),
      "large, ms": Number(large.toFixed(1)),
      ratio: Number((large / small).toFixed(2)),
    };
  }
  console.table(table);
  console.log(`${SIZES.join(" and ")} entries, medians of ${ROUNDS}, load average ${loadavg()[0]?.toFixed(1)}.`);
}

await onPostgres(async ({ server, kept }) => {
  const ledgers: Ledger[] = [];
  try {
    for (const size of SIZES) ledgers.push(await openLedger(server, kept, size));
    await measure(ledgers);
  } finally {
    await Promise.all(ledgers.map(({ close }) => close()));
  }
});
