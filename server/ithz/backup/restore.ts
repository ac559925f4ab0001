import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import type { Database } from "../../database/database";
import { ALL_TABLES, type TableRow } from "../../database/tables";
import { inTransaction, type Rows } from "../../database/transaction";
import { lastMigration, migrateAfter } from "../../database/version";
import { createOnce, keepOutOfGit } from "../../identity/files";
import { Store } from "../store";
import { readTip } from "../tree";
import { closeOut, type ClosedOut } from "./close-out";
import { damaged, type Storage, type Summary } from "./format";
import { openAsItIs, openAt } from "./open-at";
import { readBackup, type Backup } from "./read";

/** The file is read twice. */
type Source = () => AsyncIterable<Uint8Array>;

/**
 * Checks the whole backup, fills an empty database and an empty data folder, and closes out what may have been used since.
 * A failure leaves both empty. `moving` is the caller's word that the server recorded nothing after the backup.
 */
export async function restore(
  source: Source,
  storage: Storage,
  { moving = false }: { moving?: boolean } = {},
): Promise<Summary & { closedOut?: ClosedOut }> {
  const { url, dataDir } = storage;
  const backup = await readBackup(source());
  await requireEmptyFolder(dataDir);
  if (url) await requireEmptyDatabase(storage, backup.heading.migration);

  // The embedded database is made aside, so that no server can start on half of it.
  const aside = join(dataDir, "restoring");
  const files = Object.entries(backup.heading.files);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await mkdir(aside, { mode: 0o700 });
  try {
    const database = await openAt({ ...storage, dataDir: aside }, backup.heading.migration);
    // One transaction, so that no node ever sees the rows with their clearances open.
    const closedOut = await inTransaction(database, { isolationLevel: "read committed" }, async (rows, inside) => {
      await load(rows, source, backup);
      const done = moving ? undefined : await closeOutIn(inside, storage, backup);
      for (const [name, text] of files) await createOnce(join(dataDir, name), text);
      return done;
    }).finally(() => database.close());
    if (!url) await rename(join(aside, "database"), join(dataDir, "database"));
    await keepOutOfGit(dataDir);
    return { ...backup.summary, closedOut };
  } catch (error) {
    for (const [name] of files) await rm(join(dataDir, name), { force: true });
    throw error;
  } finally {
    await rm(aside, { recursive: true, force: true });
  }
}

async function load(rows: Rows, source: Source, checked: Backup): Promise<void> {
  const { summary } = await readBackup(source(), async (name, batch) => {
    const table = sql.identifier(name);
    const json = `[${batch.join(",")}]`;
    await rows(sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${json}::text::json)`);
  });
  if (summary.sha256 !== checked.summary.sha256) throw damaged("it changed while it was being read.");
}

async function closeOutIn(
  database: Database,
  { migrations }: Storage,
  { heading, summary }: Backup,
): Promise<ClosedOut> {
  await migrateAfter((query) => database.rows(query), migrations, heading.migration);
  // As on a server, the time is the database's and never before the ledger's.
  const [clock] = await database.rows<{ time: number }>(
    sql`select (extract(epoch from clock_timestamp()) * 1000)::float8 as time`,
  );
  const now = new Date(Math.max(clock?.time ?? 0, Date.parse((await readTip(database)).time))).toISOString();
  const store = await Store.open(database, summary, () => now);
  return store.write((tx) => closeOut(tx, heading.time));
}

async function requireEmptyFolder(dataDir: string): Promise<void> {
  // A new volume has lost+found.
  const [found] = (existsSync(dataDir) ? await readdir(dataDir) : []).filter((name) => name !== "lost+found");
  if (found)
    throw new Refusal("conflict", `${dataDir} is not empty: it holds ${found}. Name a new folder with --data.`);
}

async function requireEmptyDatabase(storage: Storage, migration: number): Promise<void> {
  const database = await openAsItIs(storage);
  const refusal = (cause: string): Refusal =>
    new Refusal("conflict", `The database at DATABASE_URL is not empty: ${cause}. Restore into a new one.`);
  await inTransaction(database, { accessMode: "read only" }, async (rows) => {
    for (const { name } of await rows<TableRow>(ALL_TABLES)) {
      const found = await rows(sql`select 1 from ${sql.identifier(name)} limit 1`);
      if (found.length > 0) throw refusal(`its table ${name} has rows`);
    }
    const last = await lastMigration(rows, storage.migrations);
    if (last && last.when > migration) throw refusal("it has the tables of a later version than the backup's");
  }).finally(() => database.close());
}
