import { Argument, type Command } from "commander";
import * as parse from "../parsers";
import type { Add } from "./define";

const DATA = [
  "--data <dir>",
  "where keys and the embedded database live (default: COUNTERSIGN_DATA, or .countersign)",
] as const;

export function addServerCommands(add: Add, program: Command): void {
  add("serve", "Serve the API and the pages", () => import("../commands/serve"))
    .option("--port <n>", "the port (default: PORT, or 3000)", parse.port)
    .option(...DATA)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people open (default: COUNTERSIGN_PUBLIC_URL)", parse.origin)
    .option("--no-pages", "serve the API alone");

  const local = program.command("local").description('The server that "connect" runs on this machine');
  add("status", "Say whether it runs, and where its files are", () => import("../commands/local-status"), local);
  add("start", "Start it", () => import("../commands/local-start"), local).option(
    "--port <n>",
    "move it, with your login and the hooks, to this port",
    parse.port,
  );
  add("stop", "Stop it, until a hook or a command needs it", () => import("../commands/local-stop"), local);

  const stream = program.command("stream").description("The ledger's streams to a webhook and to OpenTelemetry");
  add("status", "Say how far each has got", () => import("../commands/stream-status"), stream);
  add("restart", "Have one go on from an entry", () => import("../commands/stream-restart"), stream)
    .addArgument(new Argument("<stream>").choices(["webhook", "otlp"]))
    .requiredOption("--from <entry>", "its sequence number; the ledger starts at 0", parse.entry);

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
