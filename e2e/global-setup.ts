import { tmpdir } from "node:os";
import path from "node:path";
import { openDatabase } from "@/server/database/open";
import { createDatabase, findPostgres, startPostgres } from "@/test/postgres-server";

/** A server starts seconds sooner on PostgreSQL than on the embedded database. It is stopped when the run ends. */
export default async function setup() {
  const programs = findPostgres();
  if (!programs) return;
  const server = await startPostgres(programs);
  const url = await createDatabase(server.url);
  const migrations = path.resolve(import.meta.dirname, "../drizzle");
  await (await openDatabase({ url, dataDir: tmpdir(), migrations })).close();
  process.env.E2E_POSTGRES_URL = server.url;
  process.env.E2E_MIGRATED_DATABASE = new URL(url).pathname.slice(1);
}
