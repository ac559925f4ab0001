import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { embeddedTemplate } from "./embedded-template";
import { migratedOn } from "./migrated-database";
import { findPostgres, startPostgres } from "./postgres-server";
import { bundleUpstreams } from "./upstreams";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
    postgresUrl: string | undefined;
    migratedDatabase: string | undefined;
  }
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
