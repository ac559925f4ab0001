import { existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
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

/** Creates an empty database aside and renames it, so that `folder` is whole or absent after any crash. */
export async function createEmbedded(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  const client = await PGlite.create(draft);
  await client.close();
  await syncTree(draft);
  await rename(draft, folder);
  await sync(path.dirname(folder), true);
}

/** Drizzle calls only `query` and `transaction`. */
const drizzleOn = (client: Recovering): PgliteDatabase => drizzle({ client: client as PGlite });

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
    prepared: async <T>(statement: string, parameters: unknown[]) =>
      (
        await client
          .query<T>(statement, parameters)
          .catch((cause: unknown) => failedQuery(statement, parameters, cause))
      ).rows,
    takeTurn: () => Promise.resolve(() => undefined),
    close() {
      clearInterval(trimming);
      return (closing ??= client.close().finally(unlock));
    },
  };
}
