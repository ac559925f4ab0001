import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { Refusal } from "@/lib/base/errors";
import type { Database } from "./database";

// A database's version is the stamp of its last migration.

type Migration = { when: number; tag: string };

export const journalIn = (folder: string): string => join(folder, "meta", "_journal.json");

export async function migrationsIn(folder: string): Promise<Migration[]> {
  return (JSON.parse(await readFile(journalIn(folder), "utf8")) as { entries: Migration[] }).entries;
}

/** Nothing for a database that was never migrated. Refuses one whose tables this version may misread. */
export async function lastMigration(rows: Database["rows"], folder: string): Promise<Migration | undefined> {
  if ((await rows(sql`select 1 where to_regclass('drizzle.__drizzle_migrations') is not null`)).length === 0) return;
  const [last] = await rows<{ stamp: number }>(
    sql`select created_at as stamp from drizzle.__drizzle_migrations order by created_at desc limit 1`,
  );
  const known = (await migrationsIn(folder)).find(({ when }) => when === last?.stamp);
  if (known || !last) return known;
  throw new Refusal(
    "conflict",
    "A newer version of Countersign, or another program, has migrated this database. Use that version, or another database.",
  );
}

/** For a transaction that is under way, in which Drizzle's migrator cannot run on the embedded database. */
export async function migrateAfter(rows: Database["rows"], folder: string, last: number): Promise<void> {
  for (const { sql: statements, hash, folderMillis } of readMigrationFiles({ migrationsFolder: folder })) {
    if (folderMillis <= last) continue;
    for (const statement of statements) await rows(sql.raw(statement));
    await rows(sql`insert into drizzle.__drizzle_migrations (hash, created_at) values (${hash}, ${folderMillis})`);
  }
}

/** Countersign's own tables, as that migration left them. */
export async function tablesAfter({ tag }: Migration, folder: string): Promise<string[]> {
  const snapshot = await readFile(join(folder, "meta", `${tag.replace(/_.*/, "")}_snapshot.json`), "utf8");
  return Object.values((JSON.parse(snapshot) as { tables: Record<string, { name: string }> }).tables).map(
    ({ name }) => name,
  );
}
