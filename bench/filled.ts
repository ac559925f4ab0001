import { existsSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { fill, type Place } from "./fill";

export async function query<T>(url: string, statement: string): Promise<T[]> {
  const sql = postgres(url);
  return (await sql.unsafe(statement).finally(() => sql.end())) as unknown as T[];
}

export const databaseAt = (server: string, name: string): string =>
  Object.assign(new URL(server), { pathname: name }).href;

/** A ledger of this size. It is kept, so a server and a folder that outlive the run spare the next one its filling. */
export async function filledLedger(server: string, folder: string, size: number): Promise<Required<Place>> {
  const name = `countersign_bench_${size}`;
  const place = { databaseUrl: databaseAt(server, name), dataDir: join(folder, String(size)) };
  if (!existsSync(place.dataDir)) {
    await query(server, `create database ${name}`);
    await fill(place, size, (entries) => process.stderr.write(`\rFilled ${entries} of ${size} `));
  }
  // As autovacuum would have, in the year that this took.
  await query(place.databaseUrl, "vacuum analyze");
  return place;
}
