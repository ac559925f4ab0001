import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { Refusal } from "@/lib/errors";
import type { Database } from "../../database/database";
import { openDatabase } from "../../database/open";
import type { Place } from "./format";

export const AS_IT_IS = 0;

/**
 * Opens the database with no migration after the one stamped `last`. So a backup changes nothing,
 * and an older one is restored into the tables that it came from, which the server then migrates.
 */
export async function openAt(place: Place, last: number): Promise<Database> {
  const journalIn = (folder: string): string => join(folder, "meta", "_journal.json");
  const journal = JSON.parse(await readFile(journalIn(place.migrations), "utf8")) as { entries: { when: number }[] };
  if (last !== AS_IT_IS && !journal.entries.some(({ when }) => when === last))
    throw new Refusal("conflict", "A newer version of Countersign made this backup. Restore it with that version.");
  const migrations = await mkdtemp(join(tmpdir(), "countersign-migrations-"));
  try {
    await cp(place.migrations, migrations, { recursive: true });
    const entries = journal.entries.filter(({ when }) => when <= last);
    await writeFile(journalIn(migrations), JSON.stringify({ entries }));
    return await openDatabase({ ...place, migrations });
  } finally {
    await rm(migrations, { recursive: true });
  }
}

export const LAST_MIGRATION = sql`select coalesce(max(created_at), 0) as stamp from drizzle.__drizzle_migrations`;
