import { sql } from "drizzle-orm";
import type { Database } from "@/server/database/database";
import { textOf } from "@/server/ithz/compression";

/** The text of each table's rows, with what is compressed unpacked. */
export async function textOfTables({ rows }: Database) {
  const tables = await rows<{ name: string }>(
    sql`select tablename::text as name from pg_tables where schemaname = 'public' order by 1`,
  );
  const texts = new Map<string, string>();
  for (const { name } of tables) {
    const cells = (await rows<object>(sql`select * from ${sql.identifier(name)}`)).flatMap(Object.values);
    texts.set(name, cells.map((cell) => (Buffer.isBuffer(cell) ? textOf(cell) : String(cell))).join("\n"));
  }
  return texts;
}

/** The tables in which any column of any row holds a word, in any letter case. */
export async function tablesSaying(database: Database, word: string) {
  const texts = [...(await textOfTables(database))];
  return texts.flatMap(([name, text]) => (text.toLowerCase().includes(word.toLowerCase()) ? [name] : []));
}
