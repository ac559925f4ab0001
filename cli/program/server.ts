import * as parse from "../parsers";
import type { Add } from "./define";

const DATA = [
  "--data <dir>",
  "where keys and the embedded database live (default: COUNTERSIGN_DATA, or .countersign)",
] as const;

export function addServerCommands(add: Add): void {
  add("serve", "Serve the API and the pages", () => import("../commands/serve"))
    .option("--port <n>", "the port (default: PORT, or 3000)", parse.port)
    .option(...DATA)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people open (default: COUNTERSIGN_PUBLIC_URL)", parse.origin)
    .option("--no-pages", "serve the API alone");

  add("backup", "Write the database and the server's keys to one file", () => import("../commands/backup"))
    .requiredOption("--out <file>", "where to write it")
    .option(...DATA)
    .option("--no-keys", "leave the signing keys out");
  add("restore <file>", "Fill an empty database and data folder from a backup", () => import("../commands/restore"))
    .option(...DATA)
    .option("--check", "only check the file");

  add("rebuild", "Remake every projection from the ledger, and report drift", () => import("../commands/rebuild"))
    .option(...DATA)
    .option("--check", "only report, and exit with 1 on drift");
}
