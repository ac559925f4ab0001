import { sql } from "drizzle-orm";
import type { Database } from "@/server/database/database";

/** The tables in which any column of any row holds a word, in any letter case. */
export async function tablesSaying({ rows }: Database, word: string) {
  const tables = await rows<{ name: string }>(
    sql`select tablename::text as name from pg_tables where schemaname = 'public'`,
  );
  const found: string[] = [];
  for (const { name } of tables) {
    const hits = await rows(sql`select 1 from ${sql.identifier(name)} t where t::text ilike ${`%${word}%`} limit 1`);
    if (hits.length > 0) found.push(name);
  }
  return found.sort();
}
