import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { getTableName, sql } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { lockDataDir } from "../../database/lock";
import { devices, renewals, sealed, sessions } from "../../database/schema";
import { ALL_TABLES, type TableRow } from "../../database/tables";
import { inTransaction, type Rows } from "../../database/transaction";
import { lastMigration, tablesAfter } from "../../database/version";
import { FILES, isIdentityFile, isKeyFile } from "../../identity/files";
import { ServerKey } from "../../identity/server-key";
import { Chain } from "./chain";
import { FORMAT, type Heading, type Storage, type Summary } from "./format";
import { openAsItIs } from "./open-at";

/** A row may hold megabytes. */
const ROWS_AT_ONCE = 100;

type Write = (bytes: Uint8Array) => Promise<void>;

/** Writes one snapshot of the database, with the data folder's files. Other nodes may go on meanwhile. */
export async function backUp(storage: Storage, keys: boolean, write: Write): Promise<Summary> {
  if (!storage.url) requireStopped(storage.dataDir);
  // Before the snapshot, which therefore extends the checkpoint.
  const files = await readFiles(storage.dataDir, keys);
  const database = await openAsItIs(storage);
  const snapshot = { isolationLevel: "repeatable read", accessMode: "read only" } as const;
  return inTransaction(database, snapshot, (rows) => dump(rows, storage, files, keys, write)).finally(() =>
    database.close(),
  );
}

async function dump(
  rows: Rows,
  { migrations }: Storage,
  files: Heading["files"],
  keys: boolean,
  write: Write,
): Promise<Summary> {
  const hash = createHash("sha256");
  // Pieces of gzip, one after another, are one gzip file.
  const put = async (lines: string[]): Promise<void> => {
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    hash.update(bytes);
    await write(await promisify(gzip)(bytes));
  };
  const time = new Date().toISOString();
  const last = await lastMigration(rows, migrations);
  if (!last) throw new Refusal("conflict", "The database holds no ledger.");
  // A restore would have nowhere to put anyone else's table. Restored sessions, devices and tokens would undo
  // sign-outs, and the key in the same file would open the tokens.
  const left: string[] = [sessions, sealed, devices, renewals].map(getTableName);
  const wanted = (await tablesAfter(last, migrations)).filter((name) => !left.includes(name));
  await put([JSON.stringify({ format: FORMAT, time, migration: last.when, files } satisfies Heading)]);

  await rows(sql`set local bytea_output = hex`);
  const chain = new Chain(files[FILES.checkpoint]);
  for (const table of await rows<TableRow>(ALL_TABLES)) {
    // An unlogged table is a cache.
    if (table.unlogged || !wanted.includes(table.name)) continue;
    await put([JSON.stringify({ table: table.name })]);
    for await (const page of pagesOf(rows, table)) {
      if (table.name === "entries") for (const row of page) chain.add(row);
      await put(page.map((row) => `[${row}]`));
    }
  }
  const tree = chain.finish();
  if (keys) requireKey(files, chain.vkeys.at(-1));
  const sha256 = hash.copy().digest("hex");
  await put([JSON.stringify({ sha256 })]);
  return { time, keys, sha256, ...tree };
}

async function* pagesOf(rows: Rows, { name, key }: TableRow): AsyncGenerator<string[]> {
  await rows(sql`
    declare reader no scroll cursor for
    select row_to_json(t.*)::text as row from ${sql.identifier(name)} t ${sql.raw(key ? `order by ${key}` : "")}`);
  for (;;) {
    const page = await rows<{ row: string }>(sql.raw(`fetch ${ROWS_AT_ONCE} from reader`));
    if (page.length === 0) break;
    yield page.map(({ row }) => row);
  }
  await rows(sql`close reader`);
}

function requireStopped(dataDir: string): void {
  if (!existsSync(join(dataDir, "database")))
    throw new Refusal("not_found", `${dataDir} holds no database. Name the folder with --data, or set DATABASE_URL.`);
  try {
    lockDataDir(dataDir)();
  } catch (cause) {
    throw new Error(`The embedded database in ${dataDir} is locked. Stop the server, then back it up.`, { cause });
  }
}

async function readFiles(dataDir: string, keys: boolean): Promise<Heading["files"]> {
  const names = existsSync(dataDir) ? await readdir(dataDir) : [];
  const files: Heading["files"] = {};
  for (const name of names.filter((name) => isIdentityFile(name) && (keys || !isKeyFile(name))))
    files[name] = await readFile(join(dataDir, name), "utf8");
  if (keys && !Object.keys(files).some(isKeyFile)) throw lacksKey();
  return files;
}

function requireKey(files: Heading["files"], vkey: string | undefined): void {
  const held = Object.entries(files).flatMap(([name, text]) => (isKeyFile(name) ? ServerKey.parse(text, name) : []));
  if (!held.some((key) => key.vkey === vkey)) throw lacksKey();
}

function lacksKey(): Refusal {
  const advice = "Name the right folder with --data, or pass --no-keys if you keep the key elsewhere.";
  return new Refusal("not_found", `The data folder lacks this ledger's signing key. ${advice}`);
}
