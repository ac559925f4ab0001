import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { sql } from "drizzle-orm";
import { build } from "esbuild";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { embeddedEngine } from "@/test/databases";
import { scratchFolder } from "@/test/scratch-folder";
import { openEmbedded } from "./embedded";

const migrations = path.resolve("test/sample-migrations");
const SLOW = 180_000;
let writer;

beforeAll(async () => {
  const contents = `
    import { sql } from "drizzle-orm";
    import { openEmbedded } from "./embedded";
    const database = await openEmbedded(process.argv[1], process.argv[2]);
    await database.rows(sql\`insert into notes values (1, 'acknowledged')\`);
    console.log("committed");
    process.stdin.resume();`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const bundle = await build({ stdin, bundle: true, packages: "external", format: "esm", write: false });
  writer = bundle.outputFiles[0].text;
});

/** A process that commits one row and stays. `outcome` is its first words. */
function startWriter(dataDir) {
  const child = spawn(process.execPath, ["--input-type=module", "-e", writer, dataDir, migrations]);
  const closed = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  onTestFinished(kill);
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += chunk));
  return { kill, outcome: Promise.race([once(child.stdout, "data").then(String), closed.then(() => errors)]) };
}

async function open(dataDir) {
  const database = await openEmbedded(dataDir, migrations);
  onTestFinished(() => database.close());
  return database;
}

it("flushes the log to disk before a commit is acknowledged", async () => {
  const { dataDir } = await embeddedEngine.create();
  const database = await open(dataDir);
  const fsync = vi.spyOn(fs, "fsyncSync");
  onTestFinished(() => fsync.mockRestore());
  await database.rows(sql`insert into notes values (1, 'durable')`);

  const flushed = fsync.mock.calls.map(([descriptor]) => fs.fstatSync(descriptor).ino);
  const [{ name }] = await database.rows(sql`select pg_walfile_name(pg_current_wal_lsn()) as name`);
  expect(flushed).toContain(fs.statSync(path.join(dataDir, "database/pg_wal", name)).ino);
});

it("plans a prepared statement once, and goes on after one fails", async () => {
  const database = await open((await embeddedEngine.create()).dataDir);
  const insert = "insert into notes values ($1::int, $2::text) returning id, body";
  expect(await database.prepared(insert, ["1", "Grüße"])).toEqual([{ id: 1, body: "Grüße" }]);
  await expect(database.prepared(insert, ["1", "again"])).rejects.toMatchObject({ cause: { code: "23505" } });
  await expect(database.prepared("select nonsense", [])).rejects.toMatchObject({ cause: { code: "42703" } });
  expect(await database.prepared(insert, ["2", ""])).toEqual([{ id: 2, body: "" }]);
  expect(await database.prepared("select $1::text as nothing", [null])).toEqual([{ nothing: null }]);
  const kept = sql`select generic_plans + custom_plans as runs from pg_prepared_statements where statement = ${insert}`;
  expect(await database.rows(kept)).toEqual([{ runs: 3 }]);
});

it("keeps a prepared statement out of another's transaction", async () => {
  const database = await open((await embeddedEngine.create()).dataDir);
  let inserted;
  const undone = database.db.transaction(async (tx) => {
    inserted = database.prepared("insert into notes values (1, $1::text)", ["kept"]);
    await tx.execute(sql`insert into notes values (2, 'undone')`);
    throw new Error("Undo it.");
  });
  await expect(undone).rejects.toThrow("Undo it.");
  await inserted;
  expect(await database.rows(sql`select body from notes`)).toEqual([{ body: "kept" }]);
});

it("lets one of several starters in, and after kill -9 reopens at once with its commit", async () => {
  const { dataDir } = await embeddedEngine.create();
  const writers = [1, 2, 3].map(() => startWriter(dataDir));
  const outcomes = await Promise.all(writers.map(({ outcome }) => outcome));
  expect(outcomes.filter((words) => words === "committed\n")).toHaveLength(1);
  expect(outcomes.filter((words) => words.includes(`Another Countersign process is using ${dataDir}`))).toHaveLength(2);

  await Promise.all(writers.map(({ kill }) => kill()));
  const database = await open(dataDir);
  expect(await database.rows(sql`select body from notes`)).toEqual([{ body: "acknowledged" }]);
});

it("starts afresh after kill -9 during creation", { timeout: SLOW }, async () => {
  const dataDir = scratchFolder();
  const { kill } = startWriter(dataDir);
  const drafts = path.join(dataDir, "database.new");
  const isBegun = () => fs.readdirSync(drafts).some((draft) => fs.existsSync(path.join(drafts, draft, "base")));
  await vi.waitUntil(() => fs.existsSync(drafts) && isBegun(), { timeout: SLOW, interval: 5 });
  await kill();
  const database = await open(dataDir);
  expect(await database.rows(sql`select body from notes where id = 2`)).toEqual([]);
  expect(fs.readdirSync(dataDir).sort()).toEqual(["database", "database.lock"]);
});

it("releases the folder when it cannot migrate", async () => {
  const { dataDir } = await embeddedEngine.create();
  await expect(openEmbedded(dataDir, dataDir)).rejects.toThrow("Cannot open the database");
  expect((await open(dataDir)).kind).toBe("embedded");
});
