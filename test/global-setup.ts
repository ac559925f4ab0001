import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { openDatabase } from "@/server/database/open";
import { embeddedTemplate } from "./embedded-template";
import { createDatabase, findPostgres, startPostgres } from "./postgres-server";
import { bundleUpstreams } from "./upstreams";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
    postgresUrl: string | undefined;
    migratedDatabase: string | undefined;
  }
}

/** The name of a database with all the tables, for deployments to copy. */
async function migratedOn(serverUrl: string, dataDir: string) {
  const url = await createDatabase(serverUrl);
  await (await openDatabase({ url, dataDir, migrations: path.resolve("drizzle") })).close();
  return new URL(url).pathname.slice(1);
}

export default async function setup(project: TestProject) {
  const programs = findPostgres();
  if (!programs) {
    if (process.env.CI === "true") throw new Error("PostgreSQL is not installed, and in CI its tests may not skip.");
    console.warn("PostgreSQL is not installed, so its tests are skipped.");
  }
  await embeddedTemplate();
  const server = programs ? await startPostgres(programs) : undefined;
  const scratch = await mkdtemp(path.join(tmpdir(), "countersign-test-"));
  await bundleUpstreams(scratch);
  project.provide("scratch", scratch);
  project.provide("postgresUrl", server?.url);
  project.provide("migratedDatabase", server && (await migratedOn(server.url, scratch)));

  // PostgreSQL goes at exit. Removing all its databases blocks for seconds, and Vitest is timing its last worker now.
  return () => rm(scratch, { recursive: true, force: true, maxRetries: 3 });
}
