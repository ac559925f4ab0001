import { mkdir, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { embeddedEngine } from "@/test/databases";
import { startRecovering } from "./pglite";

it("fails what was waiting when PostgreSQL panics, and then recovers what was committed", async () => {
  const folder = join((await embeddedEngine.create()).dataDir, "database");
  const client = await startRecovering(folder);
  onTestFinished(() => client.close());
  await client.query("create table kept as select 1 as n");

  // A checkpoint that cannot write this file panics, as it does on a full disk.
  const obstacle = join(folder, "pg_logical/replorigin_checkpoint.tmp");
  await mkdir(obstacle);
  const failed = await Promise.allSettled([client.query("checkpoint"), client.query("insert into kept values (2)")]);
  expect(failed).toMatchObject([{ reason: { severity: "PANIC" } }, { reason: { severity: "PANIC" } }]);
  await rmdir(obstacle);

  expect((await client.query("select n from kept")).rows).toEqual([{ n: 1 }]);
});
