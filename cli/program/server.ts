import { Argument, type Command } from "commander";
import { VARIABLES } from "@/server/settings/variables";
import * as parse from "../parsers";
import type { Add } from "./define";

const { PORT, COUNTERSIGN_DATA } = VARIABLES.server;
const DATA = [
  "--data <dir>",
  `where keys and the embedded database live (default: COUNTERSIGN_DATA, or ${COUNTERSIGN_DATA.usual})`,
] as const;

export function addServerCommands(add: Add, program: Command): void {
  add(
    "serve",
    "Serve the API and the pages. Until the first owner has enrolled, it prints a setup link. JSON: url, setupLink.",
    () => import("../commands/serve"),
  )
    .option("--port <n>", `the port (default: PORT, or ${PORT.usual})`, parse.port)
    .option(...DATA)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people open (default: COUNTERSIGN_PUBLIC_URL)", parse.origin)
    .option("--no-pages", "serve the API alone");

  const local = program.command("local").description('The server that "connect" runs on this machine');
  add(
    "status",
    "Say whether the local server runs, and where its files are. JSON: running, url, pid, data, log.",
    () => import("../commands/local-status"),
    local,
  );
  add("start", "Start the local server", () => import("../commands/local-start"), local).option(
    "--port <n>",
    "move it, with your login and the hooks, to this port",
    parse.port,
  );
  add(
    "stop",
    "Stop the local server, until a hook or a command needs it",
    () => import("../commands/local-stop"),
    local,
  );

  const stream = program.command("stream").description("The ledger's streams to a webhook and to OpenTelemetry");
  add("status", "Say how far each stream has got. JSON: streams.", () => import("../commands/stream-status"), stream);
  add(
    "restart",
    "Have a stream go on from an entry. JSON: next, behind.",
    () => import("../commands/stream-restart"),
    stream,
  )
    .addArgument(new Argument("<stream>").choices(["webhook", "otlp"]))
    .requiredOption("--from <entry>", "its sequence number; the ledger starts at 0", parse.entry);

  add(
    "backup",
    "Write the database and the server's keys to one file. JSON: size, root, sha256.",
    () => import("../commands/backup"),
  )
    .requiredOption("--out <file>", "where to write it")
    .option(...DATA)
    .option("--no-keys", "leave the signing keys out");
  add(
    "restore <file>",
    "Fill an empty database and data folder from a backup. It checks the backup first, and ends the clearances that were open in it. JSON: size, root, sha256, ended, held, waivers.",
    () => import("../commands/restore"),
  )
    .option(...DATA)
    .option("--check", "only check the file")
    .option("--moving", "the server stopped for good before this backup was made, so end nothing");

  add(
    "rebuild",
    "Remake every projection from the ledger, and report drift. JSON: drifted, drift, mended.",
    () => import("../commands/rebuild"),
  )
    .option(...DATA)
    .option("--check", "only report, and exit with 1 on drift");
}
