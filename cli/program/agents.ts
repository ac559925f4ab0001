import { Argument } from "commander";
import { CLIENT_NAMES } from "../hook/clients";
import * as parse from "../parsers";
import type { Add } from "./define";

const client = (): Argument => new Argument("<client>").choices(CLIENT_NAMES);
const WAIT = ["--wait <seconds>", "how long a held call waits before it is denied", parse.seconds] as const;
const USER = ["--user", "for every project of yours, not this folder alone"] as const;

export function addAgentCommands(add: Add): void {
  add(
    "connect",
    "Gate a coding agent, starting a local server if you have no login. It makes the agent's key and adds the hooks to the client's settings. JSON: id, settings, url, setupLink, warnings.",
    () => import("../commands/connect"),
  )
    .addArgument(client())
    .option("--role <role>", "the role that the key fixes (default: coding)", parse.words)
    .option(...USER)
    .option(...WAIT)
    .option("--notify", "show each hold on the desktop (the default)")
    .option("--no-notify", "show no hold on the desktop")
    .option("--passkey", "sign with your passkey from now on: revoke and delete this machine's signing key");
  add(
    "disconnect",
    "Remove a coding agent's hooks and revoke its key. With the last agent, the local server stops. JSON: removed, revoked, stopped.",
    () => import("../commands/disconnect"),
  )
    .addArgument(client())
    .option(...USER);
  add(
    "doctor",
    "Check each connected coding agent, from settings to ledger. It warns of newer packs, a missing git and an unusable sandbox, and exits 1 if a check fails. JSON: ok, checks.",
    () => import("../commands/doctor"),
  );

  add(
    "run <command...>",
    "Run an agent in a sandbox, with this folder as its workspace. It exits with the agent's status.",
    () => import("../commands/run"),
  ).usage("[--] <command...>");

  add(
    "undo",
    "Put back the files that an agent changed. With no case or run, it takes the last change. It exits 1 if a file was left. JSON: id, restored, overwritten, left, changes, jobs.",
    () => import("../commands/undo"),
  )
    .argument("[case]", "its id, the start of that, or its page (default: the last change here)", parse.id)
    .option("--run <id>", "all that a run changed", parse.id)
    .option("--list", "list the changes, and undo none")
    .option("--yes", "do not ask");

  add("mcp <command...>", "Gate a stdio MCP server", () => import("../commands/mcp"))
    .usage("[options] -- <command...>")
    .option("--workspace <dir>", "default: the folders among the command's arguments, or the current one")
    .option("--server <name>", "what packs call this server (default: what it calls itself)", parse.words)
    .option("--wait <seconds>", "how long a held call waits before the agent is told", parse.seconds, 50);

  add(
    "hook",
    "Answer one hook event of a coding agent, read from standard input. A denial exits 0.",
    () => import("../commands/hook"),
  )
    .addArgument(client())
    .option(...WAIT)
    .option("--key-file <file>", "one that connect wrote (default: COUNTERSIGN_URL and COUNTERSIGN_KEY)");
}
