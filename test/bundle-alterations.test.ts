import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Client } from "@/lib/client/client";
import type { ExportQuery } from "@/lib/client/routes/ledger";
import type { Context } from "@/server/context";
import { compressed } from "@/server/ithz/compression";
import { exportBundle } from "@/server/ithz/export";
import { fileOf, linesOf, verify } from "./bundles";
import { busyLedger, type BusyLedger } from "./busy-ledger";
import { postgresEngine } from "./databases";
import type { Gate } from "./releases/gate";
import { releases } from "./releases/releases";
import { restoredGate } from "./releases/restored";
import { scratchFolder } from "./scratch-folder";

// 7 alterations: 10 times each in the files of 12 bundles, and 4 times each in the database behind 6. That is 1,008.
const NEW = ["whole", "period", "destructive", "run", "case"];
const OLD = ["whole", "period", "run", "case"];
/** The oldest release's ledger, gone on with in today's format. */
const MIXED = ["mixed whole", "mixed run", "mixed call"];
const [IN_FILE, IN_DATABASE] = [10, 4];

const [oldest] = releases;
let ledger: BusyLedger;
let mixed: Gate;
const sources: Record<string, { context: Context; query: ExportQuery; since: string }> = {};
const bundles: Record<string, string> = {};

let seed = 7;
const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
const pick = <T>(items: T[]) => items[random(items.length)];
function pickTwo<T>(items: T[]) {
  const first = random(items.length - 1);
  return [items[first], items[first + 1 + random(items.length - first - 1)]];
}
const where = (lines: string[], form: RegExp) => [...lines.keys()].filter((at) => form.test(lines[at]));

/** Another digit or letter, in a place that `keep` does not match. */
function mistype(text: string, keep = /$^/g) {
  const free = text.replace(keep, (kept) => " ".repeat(kept.length));
  const { index, 0: old } = pick([...free.matchAll(/\w/g)]);
  const others = (/\d/.test(old) ? "0123456789" : "abcdef").replace(old, "");
  return text.slice(0, index) + pick([...others]) + text.slice(index + 1);
}

const BLOB = /(?<=^\{"blob":).*(?=,"name":"\w+"\}$)/;
const SIGNATURE = /(?<="signature":")[\w-]+/;
const transplant = (into: string, from: string, part: RegExp) => into.replace(part, () => part.exec(from)[0]);

async function callAtOnce(client: Client, run: string, tool: string) {
  const body = { tool, args: { to: "A", amount: 1 }, redeem: true };
  const { id, redeemed } = await client.call("propose", { id: run, body });
  expect(redeemed).toBe(true);
  await client.call("report", { id, body: { ok: true } });
  return id;
}

async function exported(kind: string) {
  let bundle = "";
  for await (const chunk of await exportBundle(sources[kind].context, sources[kind].query)) bundle += chunk;
  return bundle;
}

beforeAll(async () => {
  ledger = await busyLedger();
  await callAtOnce(ledger.own.client, ledger.own.run, "read_invoice");
  for (const kind of NEW)
    sources[kind] = { context: ledger.gate.context, query: ledger.queries[kind], since: ledger.kept };

  mixed = await restoredGate(
    oldest,
    postgresEngine.skip ? { dataDir: scratchFolder() } : await postgresEngine.create(),
  );
  mixed.advance(365 * 86_400_000);
  const agent = mixed.clientFor(oldest.json("release.json").agentKey);
  const { id: run } = await agent.call("openRun", { body: { instruction: "Pay A." } });
  const calls = [];
  for (let n = 0; n < 20; n++) calls.push(await callAtOnce(agent, run, "pay"));
  for (const [at, query] of [{}, { run }, { case: calls[0] }].entries())
    sources[MIXED[at]] = { context: mixed.context, query, since: oldest.text("checkpoints/last.txt") };

  for (const kind in sources) bundles[kind] = await exported(kind);
  for (const kind of OLD) bundles[`old ${kind}`] = oldest.text(`bundles/${kind}.jsonl`);
});
afterAll(() => Promise.all([ledger.gate.close(), mixed.stop()]));

/** On the database that is being altered. */
let run: (query) => Promise<unknown>;

// A full verification checks all that `linksOnly` does, and takes far longer. So it is tried on a sample.
const failureOf = async (bundle: string) => (await verify(bundle, { linksOnly: random(20) > 0 })).failure;

const exchange = (part: RegExp) => (lines: string[]) => {
  const [a, b] = pickTwo(where(lines, part));
  const altered = lines.with(a, transplant(lines[a], lines[b], part)).with(b, transplant(lines[b], lines[a], part));
  return { text: fileOf(altered), first: a };
};

/** Each gives the altered file, and the indexes of the first and last lines at which the fault may be reported. */
const inFile: Record<string, (lines: string[]) => { text: string; first: number; last?: number }> = {
  edit(lines) {
    const form = pick([/^\{"(bundle|seal)/, /^\{"entry/, /^\{"entry/, /^\{"(blob|erased)/, /^\{"(skipped|entry)/]);
    const first = pick(where(lines, form));
    // An entry that is still well formed shows at the next link.
    const next = where(lines, /^\{"(entry|skipped)/).find((at) => at > first);
    const last = lines[first].startsWith('{"entry') ? next : first;
    return { text: fileOf(lines.with(first, mistype(lines[first]))), first, last };
  },
  delete(lines) {
    const first = random(lines.length);
    return { text: fileOf(lines.toSpliced(first, 1)), first };
  },
  swap(lines) {
    const [a, b] = pickTwo(where(lines, /^\{"(?!erased)/));
    return { text: fileOf(lines.with(a, lines[b]).with(b, lines[a])), first: a };
  },
  insert(lines) {
    const [at, line] = [random(lines.length + 1), lines[pick(where(lines, /^\{"(?!erased)/))]];
    return { text: fileOf(lines.toSpliced(at, 0, line)), first: line === lines[at] ? at + 1 : at };
  },
  truncate(lines) {
    const first = random(lines.length);
    return { text: fileOf(lines.slice(0, first)) + lines[first].slice(0, random(lines[first].length + 1)), first };
  },
  "swap a blob": exchange(BLOB),
  "move a signature": exchange(SIGNATURE),
};

describe.each([...NEW, ...OLD.map((kind) => `old ${kind}`), ...MIXED])("the file of the bundle %s", (kind) => {
  it.each(Object.keys(inFile))("shows where it was altered: %s", async (how) => {
    const lines = linesOf(bundles[kind]);
    for (let n = 0; n < IN_FILE; n++) {
      const { text, first, last = first } = inFile[how](lines);
      const failure = await failureOf(text);
      const said = `line ${first + 1}: ${failure?.message}`;
      expect(failure?.line, said).toBeGreaterThanOrEqual(first + 1);
      expect(failure?.line, said).toBeLessThanOrEqual(last + 1);
    }
  });
});

type Row = { seq: number; name?: string; body: string };

/** The rows that a bundle is made of. The server reads its last entry itself, and refuses to go on if that is gone. */
function rowsOf(bundle: string) {
  const [entries, blobs]: Row[][] = [[], []];
  for (const line of linesOf(bundle)) {
    const { entry, blob, name } = JSON.parse(line);
    if (entry) entries.push({ seq: entry.seq, body: line.slice('{"entry":'.length, -1) });
    if (blob) blobs.push({ seq: entries.at(-1).seq, name, body: BLOB.exec(line)[0] });
  }
  return { entries: entries.slice(0, -1), blobs, size: entries.at(-1).seq + 1 };
}

const put = ({ seq, name }: Row, body: string) =>
  run(
    name
      ? sql`update blobs set body = ${compressed(body)} where seq = ${seq} and name = ${name}`
      : sql`update entries set body = ${body} where seq = ${seq}`,
  );

async function exchangeRows(rows: Row[], part = /^.*$/) {
  const [a, b] = pickTwo(rows);
  await put(a, transplant(a.body, b.body, part));
  await put(b, transplant(b.body, a.body, part));
  return [a.seq];
}

/** Each gives the entries at which the fault may be reported. */
const inDatabase: Record<string, (rows: ReturnType<typeof rowsOf>, isWhole: boolean) => Promise<number[]>> = {
  async edit({ entries, blobs }, isWhole) {
    const row = pick(pick([entries, blobs]));
    // A selection is found by these two fields, so a wrong one can show as a gap somewhere else.
    await put(row, mistype(row.body, isWhole ? undefined : /"time":"[^"]*"|"govPrev":\w+/g));
    return row.name ? [row.seq] : [row.seq, row.seq + 1];
  },
  async delete({ entries, blobs }) {
    const { seq, name } = pick(pick([entries.filter(({ body }) => !body.includes('"run.opened"')), blobs]));
    await run(
      name ? sql`delete from blobs where seq = ${seq} and name = ${name}` : sql`delete from entries where seq = ${seq}`,
    );
    return [seq];
  },
  async swap({ entries }, isWhole) {
    const at = pick([...entries.keys()].filter((n) => entries[n + 1]?.seq === entries[n].seq + 1));
    const [seq] = await exchangeRows(entries.slice(at, at + 2));
    // At the edge of a selection the first of the two may now be left out, so the other shows it.
    return isWhole ? [seq] : [seq, seq + 1];
  },
  async insert({ entries }) {
    // Its place is the table's key, so a new entry can only take that of another.
    const [row, model] = [pick(entries), pick(entries)];
    const { seq, prev, govPrev, time } = JSON.parse(row.body);
    await put(row, JSON.stringify({ ...JSON.parse(model.body), seq, prev, govPrev, time, x: 1 }));
    return [seq, seq + 1];
  },
  async truncate({ size }) {
    const left = 1 + random(size - 1);
    await run(sql`delete from entries where seq >= ${left}`);
    return [left];
  },
  "swap a blob": ({ blobs }) => exchangeRows(blobs),
  "move a signature": ({ blobs }) =>
    exchangeRows(
      blobs.filter(({ name }) => name === "signed"),
      SIGNATURE,
    ),
};

/** The entry that the verifier names, or else the server, when it refuses to export. */
async function faultIn(kind: string) {
  try {
    return await failureOf(await exported(kind));
  } catch ({ message }) {
    return { seq: Number(/(?<=^Entry |in the database \()\d+/.exec(message)?.[0]), message };
  }
}

describe.each([
  ["a new ledger", NEW],
  ["a mixed ledger", ["mixed whole"]],
])("the database of %s", (_, kinds) => {
  beforeAll(async () => {
    run = (query) => sources[kinds[0]].context.database.rows(query);
    for (const table of ["entries", "blobs"]) await run(sql`alter table ${sql.raw(table)} disable trigger user`);
    await run(sql`create table honest_entries as select * from entries`);
    await run(sql`create table honest_blobs as select * from blobs`);
  });
  const restore = () =>
    run(sql`
      with mended as (
        insert into entries (select * from honest_entries except select * from entries)
        on conflict (seq) do update set body = excluded.body
      )
      insert into blobs (select * from honest_blobs except select * from blobs)
      on conflict (seq, name) do update set body = excluded.body`);

  describe.each(kinds)("exported as %s", (kind) => {
    it.each(Object.keys(inDatabase))("shows where it was altered: %s", async (how) => {
      const rows = rowsOf(bundles[kind]);
      for (let n = 0; n < IN_DATABASE; n++) {
        const expected = await inDatabase[how](rows, kind.endsWith("whole"));
        const fault = await faultIn(kind).finally(restore);
        expect(expected, fault?.message).toContain(fault?.seq);
      }
    });

    it("raises no alarm once it is honest again", async () => {
      const {
        context: { identity },
        since,
      } = sources[kind];
      const trusted = { vkey: identity.vkey, owner: await identity.firstOwner(), since };
      const report = await verify(await exported(kind), trusted);
      expect(report.failure).toBeUndefined();
      expect(report.ok).toBe(true);
    });
  });
});
