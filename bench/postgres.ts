import { randomBytes } from "node:crypto";
import { join } from "node:path";
import postgres from "postgres";
import { findPostgres, startPostgres } from "@/test/postgres-server";
import { inScratch } from "./scratch";

export type Bench = { server: string; kept: string; fresh: () => Promise<{ databaseUrl: string; dataDir: string }> };

export async function query<T>(url: string, statement: string): Promise<T[]> {
  const sql = postgres(url);
  return (await sql.unsafe(statement).finally(() => sql.end())) as unknown as T[];
}

export const databaseAt = (server: string, name: string): string =>
  Object.assign(new URL(server), { pathname: name }).href;

async function findServer(): Promise<{ url: string; stop?: () => void }> {
  const url = process.env.BENCH_DATABASE_URL;
  if (url) return { url };
  const programs = findPostgres();
  if (!programs) throw new Error("Install PostgreSQL, or set BENCH_DATABASE_URL.");
  return startPostgres(programs, { fsync: true });
}

/** A throw-away PostgreSQL with fsync, or the one in `BENCH_DATABASE_URL`. `BENCH_DATA` keeps filled ledgers' keys. */
export async function onPostgres(work: (bench: Bench) => Promise<void>): Promise<void> {
  const { url: server, stop } = await findServer();
  const [setting] = await query<{ fsync: string }>(server, "show fsync");
  if (setting?.fsync !== "on") throw new Error("This PostgreSQL has fsync off, so nothing would be durable.");
  const made: string[] = [];
  async function fresh(scratch: string): ReturnType<Bench["fresh"]> {
    const name = `countersign_bench_${randomBytes(4).toString("hex")}`;
    await query(server, `create database ${name}`);
    made.push(name);
    return { databaseUrl: databaseAt(server, name), dataDir: join(scratch, name) };
  }
  try {
    await inScratch((scratch) =>
      work({ server, kept: process.env.BENCH_DATA ?? scratch, fresh: () => fresh(scratch) }),
    );
  } finally {
    if (stop) stop();
    else for (const name of made) await query(server, `drop database ${name} with (force)`);
  }
}
