import type { Database } from "./database";
import { lastMigration } from "./version";

type DatabaseOptions = {
  /** A PostgreSQL URL. Without one, the embedded database in `dataDir` is used. */
  url?: string;
  dataDir: string;
  /** The folder of drizzle migrations. Without one, nothing is written. */
  migrations?: string;
  /** Gives up on a query to PostgreSQL after a few seconds, as a caller is waiting. */
  impatient?: boolean;
};

/** Opens the database and brings its schema up to date. Only the driver in use is loaded. */
export async function openDatabase({ url, dataDir, migrations, impatient }: DatabaseOptions): Promise<Database> {
  const database = url
    ? await (await import("./postgres")).openPostgres(url, migrations, impatient)
    : await (await import("./embedded")).openEmbedded(dataDir, migrations);
  try {
    if (migrations) await lastMigration((query) => database.rows(query), migrations);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
