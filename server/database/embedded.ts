import { execFile, type ExecFileException } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, open, readdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import type { PGlite } from "@electric-sql/pglite";
import type { SQL } from "drizzle-orm";
import { drizzle, type PgliteDatabase } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { describeDatabaseError, failedQuery } from "../database-errors";
import { logError } from "../log";
import type { Database } from "./database";
import { canSyncFolders } from "./durable-fs";
import { lockDataDir } from "./lock";
import { startRecovering, type Recovering } from "./pglite";

const TRIM_LOG_EVERY_MS = 60_000;

async function sync(target: string, isFolder: boolean): Promise<void> {
  if (isFolder && !canSyncFolders) return;
  const handle = await open(target, isFolder ? "r" : "r+");
  await handle.sync().finally(() => handle.close());
}

async function syncTree(folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const child = path.join(folder, entry.name);
    await (entry.isDirectory() ? syncTree(child) : sync(child, false));
  }
  await sync(folder, true);
}

// The flag keeps V8 from optimising code that runs only this once, which took a third of the time.
const INITIALISE = `require("node:v8").setFlagsFromString("--wasm-tiering-budget=2000000000");
require(process.argv[1]).PGlite.create(process.argv[2]).then((client) => client.close())
  .catch((error) => (console.log(error.message), process.exit(1)))`;

/** In a process of its own, since one that has done this keeps over 100 MB more for good. */
async function initialise(folder: string): Promise<void> {
  // Not imported, or Next's bundler would answer with an id of its own in place of a path.
  const library = process
    .getBuiltinModule("module")
    .createRequire(import.meta.url)
    .resolve("@electric-sql/pglite");
  await promisify(execFile)(process.execPath, ["-e", INITIALISE, library, folder]).catch((cause: unknown) => {
    const { stdout, signal, code } = cause as ExecFileException;
    throw new Error(stdout?.trim() || `creating it ended with ${String(signal ?? code)}`);
  });
}

/** Creates an empty database aside and renames it, so that `folder` is whole or absent after any crash. */
export async function createEmbedded(folder: string): Promise<void> {
  const drafts = `${folder}.new`;
  // A server that was killed may have left its process writing here, so each draft has a name of its own.
  const clear = (): Promise<void> => rm(drafts, { recursive: true, force: true, maxRetries: 10 });
  await clear();
  await mkdir(drafts, { mode: 0o700 });
  const draft = await mkdtemp(drafts + path.sep);
  await initialise(draft);
  await syncTree(draft);
  await rename(draft, folder);
  await clear();
  await sync(path.dirname(folder), true);
}

/** Drizzle calls only `query` and `transaction`. */
const drizzleOn = (client: Recovering): PgliteDatabase => drizzle({ client: client as unknown as PGlite });

async function start(folder: string, migrationsFolder?: string): Promise<Recovering> {
  if (!existsSync(folder)) await createEmbedded(folder);
  const client = await startRecovering(folder);
  try {
    if (migrationsFolder) await migrate(drizzleOn(client), { migrationsFolder });
    return client;
  } catch (error) {
    await client.close();
    throw error;
  }
}

/** PGlite in `<dataDir>/database`. It would let two processes in and then lose rows, hence the lock. */
export async function openEmbedded(dataDir: string, migrations?: string): Promise<Database> {
  const folder = path.resolve(dataDir, "database");
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockDataDir(dataDir);
  const client = await start(folder, migrations).catch((cause: unknown) => {
    unlock();
    throw new Error(`Cannot open the database in ${folder}: ${describeDatabaseError(cause)}.`, { cause });
  });

  // PGlite has no background processes, so its write-ahead log would grow until it is closed.
  const trimming = setInterval(() => {
    client
      .query("checkpoint")
      .catch((error: unknown) => logError("trimming the database's log", describeDatabaseError(error)));
  }, TRIM_LOG_EVERY_MS).unref();

  const db = drizzleOn(client);
  let closing: Promise<void> | undefined;
  return {
    kind: "embedded",
    db,
    rows: async <T>(query: SQL) => (await db.execute(query)).rows as T[],
    prepared: <T>(statement: string, parameters: (string | null)[]) =>
      client.prepared<T>(statement, parameters).catch((cause: unknown) => failedQuery(statement, parameters, cause)),
    takeTurn: () => Promise.resolve(() => undefined),
    close() {
      clearInterval(trimming);
      return (closing ??= client.close().finally(unlock));
    },
  };
}
