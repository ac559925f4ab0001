import path from "node:path";
import { openDatabase } from "@/server/database/open";
import { createDatabase } from "./postgres-server";

/** The name of a database with all the tables, for deployments to copy. */
export async function migratedOn(serverUrl: string, dataDir: string) {
  const url = await createDatabase(serverUrl);
  await (await openDatabase({ url, dataDir, migrations: path.resolve(import.meta.dirname, "../drizzle") })).close();
  return new URL(url).pathname.slice(1);
}
