import { Option, type Command } from "commander";
import * as parse from "../parsers";
import type { Add } from "./define";

export function addPeopleCommands(add: Add, program: Command): void {
  add("login", "Make a signing key and enrol it. JSON: id, kind, fingerprint.", () => import("../commands/login"))
    .option("--url <url>", "the server's address (default: that of the link, or COUNTERSIGN_URL)", parse.origin)
    .requiredOption("--code <code>", "a setup or invitation code, or its whole link", parse.words)
    .requiredOption("--name <name>", "your name, as others will see it", parse.words)
    .option("--passphrase", "with no terminal too, encrypt the key under COUNTERSIGN_PASSPHRASE")
    .option("--replace", "set the present key aside, keeping its file");

  add("invite", "Make a code with which someone can enrol. JSON: code, link.", () => import("../commands/invite"))
    .addOption(
      new Option("--as <kind>", "what the newcomer will be")
        .choices(["approver", "auditor", "security", "owner", "member"])
        .makeOptionMandatory(),
    )
    .option("--group <name>", "a group that they will be in; may be repeated", parse.groups);
  add("people", "List the people and their groups. JSON: people.", () => import("../commands/people"));
  add("regroup", "Set which groups a person is in. JSON: status.", () => import("../commands/regroup"))
    .argument("<person>", "their name or id", parse.words)
    .option("--group <name>", "a group that they will be in; may be repeated", parse.groups)
    .option("--none", "take them out of every group");

  const sso = program.command("sso").description("Single sign-on with OpenID Connect");
  add(
    "trust",
    "Sign for a provider, its present keys and what its groups mean. JSON: motion, status, trust.",
    () => import("../commands/sso-trust"),
    sso,
  )
    .requiredOption("--issuer <url>", "the provider's address", parse.words)
    .requiredOption("--client-id <id>", "what the provider calls this server", parse.words)
    .requiredOption("--map <group=kind:ours>", "such as engineering=member:platform; may be repeated", parse.each)
    .option("--claim <name>", "the ID token's claim that lists groups", parse.words, "groups")
    .option("--within <time>", "how soon a leaver loses access (default: 1h)", parse.duration);
  add(
    "status",
    "Show the trusted provider, and whether it has new keys. JSON: provider.",
    () => import("../commands/sso-status"),
    sso,
  );
  add("end", "Stop trusting the provider. JSON: motion, status.", () => import("../commands/sso-end"), sso);

  const key = program.command("key").description("Keys of agents, of the server, and further keys of your own");
  add(
    "create",
    "Make a key for an agent. It is printed only once. JSON: key, id.",
    () => import("../commands/key-create"),
    key,
  )
    .requiredOption("--role <role>", "the role that the key fixes", parse.words)
    .option("--untrusted", "the model may read this key")
    .option("--workspace <dir>", "fix the workspace of all its runs", parse.words)
    .option("--label <text>", "a name to know it by", parse.words)
    .option("--owner <person>", "whose agent it is, by name or id (default: yours)", parse.words)
    .addOption(new Option("--shared", "it is nobody's own agent, and you answer for it").conflicts("owner"));
  add("list", "List the keys of agents. JSON: agents.", () => import("../commands/key-list"), key);
  add("revoke", "Revoke an agent's key. JSON: id.", () => import("../commands/key-revoke"), key).argument(
    "<agent>",
    "its id, or the key itself",
    parse.id,
  );
  add(
    "add",
    "Make a code that enrols another device of your own. JSON: code, link.",
    () => import("../commands/key-add"),
    key,
  );
  add(
    "rotate",
    "Have the server sign with a new key. JSON: vkey, file.",
    () => import("../commands/key-rotate"),
    key,
  ).option("--prepare", "only make the key, to give it to other nodes first");

  add("motions", "List what waits for more signatures. JSON: motions.", () => import("../commands/motions"));
  add("second <motion>", "Add your signature to a motion. JSON: status.", () => import("../commands/second"));
  for (const ending of [
    add("withdraw <motion>", "Take back a motion that you made. JSON: status.", () => import("../commands/withdraw")),
    add(
      "decline <motion>",
      "Turn down a motion that you could sign. JSON: status.",
      () => import("../commands/decline"),
    ),
  ])
    ending.requiredOption("--reason <text>", "why, for the ledger", parse.words);
}
