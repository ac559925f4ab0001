import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPostgres, startPostgres } from "@/test/postgres-server";
import { databaseAt, query } from "../filled";

export type Bench = { server: string; kept: string; fresh: () => Promise<{ databaseUrl: string; dataDir: string }> };

/** A throw-away PostgreSQL with fsync, or the one in `BENCH_DATABASE_URL`. `BENCH_DATA` keeps filled ledgers' keys. */
export async function onPostgres(work: (bench: Bench) => Promise<void>): Promise<void> {
  const programs = findPostgres();
  const given = process.env.BENCH_DATABASE_URL;
  if (!given && !programs) throw new Error("Install PostgreSQL, or set BENCH_DATABASE_URL.");
  const own = given ? undefined : await startPostgres(programs ?? "", { fsync: true });
  const server = given ?? own?.url ?? "";
  const [setting] = await query<{ fsync: string }>(server, "show fsync");
  if (setting?.fsync !== "on") throw new Error("This PostgreSQL has fsync off, so nothing would be durable.");
  const scratch = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  const made: string[] = [];
  async function fresh(): ReturnType<Bench["fresh"]> {
    const name = `countersign_bench_${randomBytes(4).toString("hex")}`;
    await query(server, `create database ${name}`);
    made.push(name);
    return { databaseUrl: databaseAt(server, name), dataDir: join(scratch, name) };
  }
  try {
    await work({ server, kept: process.env.BENCH_DATA ?? scratch, fresh });
  } finally {
    for (const name of own ? [] : made) await query(server, `drop database ${name} with (force)`);
    own?.stop();
    rmSync(scratch, { recursive: true, force: true });
  }
}
