import type { Database } from "./database";

export type DatabaseOptions = {
  /** A PostgreSQL URL. Without one, the embedded database in `dataDir` is used. */
  url?: string;
  dataDir: string;
  /** The folder of drizzle migrations. */
  migrations: string;
};

/** Opens the database and brings its schema up to date. Only the driver in use is loaded. */
export async function openDatabase({ url, dataDir, migrations }: DatabaseOptions): Promise<Database> {
  if (url) return (await import("./postgres")).openPostgres(url, migrations);
  return (await import("./embedded")).openEmbedded(dataDir, migrations);
}
