import { findPostgres, startPostgres } from "@/test/postgres-server";

/** A server starts seconds sooner on PostgreSQL than on the embedded database. It is stopped when the run ends. */
export default async function setup() {
  const programs = findPostgres();
  if (programs) process.env.E2E_POSTGRES_URL = (await startPostgres(programs)).url;
}
