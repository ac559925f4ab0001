import path from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { restore } from "@/server/ithz/backup/restore";
import { gateAt } from "./gate";

/** A running server with the data of a release's backup, at the time when that was made. */
export async function restoredGate({ text, json }, place: { url?: string; dataDir: string }) {
  const backup = gzipSync(text("backup.jsonl"));
  await restore(() => Readable.from([backup]), { ...place, migrations: path.resolve("drizzle") }, { moving: true });
  const gate = gateAt(json("release.json").time, place);
  await gate.start();
  return gate;
}
