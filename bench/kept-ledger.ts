import { existsSync } from "node:fs";
import { join } from "node:path";
import { fill, type Place } from "./fill";
import { databaseAt, query } from "./postgres";

/** A ledger of this size. It is kept, so a server and a folder that outlive the run spare the next one its filling. */
export async function filledLedger(server: string, folder: string, size: number): Promise<Required<Place>> {
  const name = `countersign_bench_${size}`;
  const place = { databaseUrl: databaseAt(server, name), dataDir: join(folder, String(size)) };
  if (!existsSync(place.dataDir)) {
    await query(server, `create database ${name}`);
    await fill(
      place,
      size,
      (entries) => process.stderr.isTTY && process.stderr.write(`\rFilled ${entries} of ${size} `),
    );
  }
  // As autovacuum would have, in the year that this took.
  await query(place.databaseUrl, "vacuum analyze");
  return place;
}
