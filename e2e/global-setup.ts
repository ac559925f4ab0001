import { tmpdir } from "node:os";
import { migratedOn } from "@/test/migrated-database";
import { findPostgres, startPostgres } from "@/test/postgres-server";

/** A server starts seconds sooner on PostgreSQL than on the embedded database. It is stopped when the run ends. */
export default async function setup() {
  const programs = findPostgres();
  if (!programs) return;
  const { url } = await startPostgres(programs);
  process.env.E2E_POSTGRES_URL = url;
  process.env.E2E_MIGRATED_DATABASE = await migratedOn(url, tmpdir());
}
