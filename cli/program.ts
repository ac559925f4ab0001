import { Argument, Command, Option } from "commander";
import { PERIODS } from "@/lib/search/periods";
import type { Invocation, Outcome } from "./command";
import { CLIENT_NAMES } from "./hook/clients";
import { print } from "./output";
import { firstInstant, instantAfter } from "./dates";
import * as parse from "./parsers";

const PERIOD = ["from", "to", "role", "tool", "destructive"];

type Loader = () => Promise<{ run: (invocation: Invocation<never>) => Promise<Outcome | undefined> }>;

const CASE = ["<case>", "its id, or the address of its page", parse.caseId] as const;
const REASON = ["--reason <text>", "why, for the record", parse.words] as const;

/** Every command's flags. Its code is loaded only when it runs, which keeps start-up short. */
export function buildProgram(root: string): Command {
  const program = new Command("countersign")
    .description("A gate between AI agents and their tools.")
    .option("--json", "print only JSON on standard output")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  function add(usage: string, summary: string, load: Loader, parent = program): Command {
    return parent
      .command(usage)
      .description(summary)
      .action(async function (this: Command): Promise<void> {
        const options = this.optsWithGlobals<{ json?: boolean }>();
        const args = this.processedArgs.flat() as string[];
        const outcome = await (await load()).run({ root, args, options: options as never });
        if (outcome) print(outcome, options.json);
        if (outcome?.failed) process.exitCode = 1;
      });
  }

  add("serve", "Serve the API and the pages", () => import("./commands/serve"))
    .option("--port <n>", "the port (default: PORT, or 3000)", parse.port)
    .option("--data <dir>", "where keys and the embedded database live (default: COUNTERSIGN_DATA, or .countersign)")
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people open (default: COUNTERSIGN_PUBLIC_URL)", parse.origin)
    .option("--no-pages", "serve the API alone");

  const data = ["--data <dir>", "the data folder (default: COUNTERSIGN_DATA, or .countersign)"] as const;
  add("backup", "Write the database and the server's keys to one file", () => import("./commands/backup"))
    .requiredOption("--out <file>", "where to write it")
    .option(...data)
    .option("--no-keys", "leave the signing keys out");
  add("restore <file>", "Fill an empty database and data folder from a backup", () => import("./commands/restore"))
    .option(...data)
    .option("--check", "only check the file");

  add("login", "Make a signing key and enrol it", () => import("./commands/login"))
    .option("--url <url>", "the server's address (default: that of the link, or COUNTERSIGN_URL)", parse.origin)
    .requiredOption("--code <code>", "a setup or invitation code, or its whole link", parse.words)
    .requiredOption("--name <name>", "your name, as others will see it", parse.words)
    .option("--passphrase", "encrypt the key; asks, or reads COUNTERSIGN_PASSPHRASE")
    .option("--replace", "set the present key aside, keeping its file");

  add("invite", "Make a code with which someone can enrol", () => import("./commands/invite")).addOption(
    new Option("--as <kind>").choices(["approver", "auditor", "security", "owner"]).makeOptionMandatory(),
  );

  add("apply <pack>", "Add or replace a pack: the name of one that ships, or a path", () => import("./commands/apply"));

  add("backtest <pack>", "List the past cases that a pack would judge otherwise", () => import("./commands/backtest"));

  const key = program.command("key").description("Keys of agents, of the server, and further keys of your own");
  add("create", "Make a key for an agent", () => import("./commands/key-create"), key)
    .requiredOption("--role <role>", "the role that the key fixes", parse.words)
    .option("--untrusted", "the model may read this key")
    .option("--workspace <dir>", "fix the workspace of all its runs", parse.words)
    .option("--label <text>", "a name to know it by", parse.words);
  add("list", "List the keys of agents", () => import("./commands/key-list"), key);
  add("revoke <agent>", "Revoke an agent's key, by its id", () => import("./commands/key-revoke"), key);
  add("add", "Make a code that enrols another device of your own", () => import("./commands/key-add"), key);
  add("rotate", "Have the server sign with a new key", () => import("./commands/key-rotate"), key).option(
    "--prepare",
    "only make the key, to give it to other nodes first",
  );

  add("inbox", "List the held cases", () => import("./commands/inbox"));
  add("cases", "Search the cases, newest first", () => import("./commands/cases"))
    .option("--from <time>", "decided from this UTC day or instant", firstInstant)
    .option("--to <time>", "through this UTC day, or until before this instant", instantAfter)
    .addOption(new Option("--period <name>", "in UTC").choices(Object.keys(PERIODS)).conflicts(["from", "to"]))
    .option("--text <text>", "in the tool, the sentence or a reason", parse.words)
    .option("--role <role>", "of one role", parse.words)
    .option("--tool <tool>", "with one tool", parse.words)
    .option("--kind <kind>", "read, write, send, destroy or execute", parse.words)
    .option("--status <status>", "held, allowed, denied, rejected, expired or halted", parse.words)
    .option("--rule <id>", "with a finding of this rule", parse.words)
    .option("--signer <person>", "the name or id of someone who approved, rejected or waived", parse.words)
    .option("--destructive", "of a tool that destroys, or flagged by S-4")
    .option("--run <id>", "of one run", parse.words)
    .option("--case <id>", "one case", parse.caseId)
    .addOption(new Option("--capability <state>").choices(["live", "ended"]))
    .addOption(
      new Option("--limit <n>", "how many to list").argParser(parse.amount).default(50).conflicts(["csv", "out"]),
    )
    .option("--csv", "print every match as CSV")
    .option("--out <file>", "write that CSV to a file", parse.words);
  add("approve", "Show a held case and sign it", () => import("./commands/approve"))
    .argument(...CASE)
    .option("--yes", "sign without asking");
  add("reject", "Show a held case and refuse it", () => import("./commands/reject"))
    .argument(...CASE)
    .requiredOption(...REASON)
    .option("--yes", "has no effect: a rejection never asks");
  add("revoke", "Take back a clearance that is not yet spent", () => import("./commands/revoke"))
    .argument(...CASE)
    .requiredOption(...REASON);

  add("halt", "Stop everything in one scope", () => import("./commands/halt"))
    .option("--run <id>", "one run", parse.words)
    .option("--role <role>", "every run of a role", parse.words)
    .option("--tool <tool>", "one tool, for all", parse.words)
    .option("--all", "everything")
    .requiredOption(...REASON);
  add("retract <halt>", "Sign the retraction of a halt", () => import("./commands/retract")).requiredOption(...REASON);

  // A flag that commander required of these two would be required of their subcommands too.
  const waive = add("waive", "Lift named holds, for some uses and some time", () => import("./commands/waive"))
    .option("--case <id>", "take the role, tool, run, targets and rules from this case", parse.caseId)
    .option("--rule <ids...>", "the rules whose holds it lifts", parse.each)
    .option("--target <target>", "repeatable (default: any)", parse.each)
    .option("--attest <text>", "a condition that you have verified, in the hold's words; repeatable", parse.each)
    .option("--uses <n>", "how many cases it may clear (with --case: 1)", parse.uses);
  add("list", "List the waivers", () => import("./commands/waive-list"), waive);
  add("revoke <waiver>", "Revoke a waiver", () => import("./commands/waive-revoke"), waive);
  add("import <file>", "Take in an agentteams waiver log", () => import("./commands/waive-import"), waive);
  const permit = add("permit", "Vouch for one target, for some time", () => import("./commands/permit"));
  permit.option("--target <target>", "in which * stands for any run of characters", parse.each);
  add("list", "List the permits in force", () => import("./commands/permit-list"), permit);
  add("revoke <permit>", "Revoke a permit", () => import("./commands/permit-revoke"), permit);
  for (const grant of [waive, permit]) {
    grant
      .option("--role <role>", "the role that it is for", parse.words)
      .option("--tool <tool>", "the tool that it is for", parse.words)
      .option("--run <id>", "one run (default: any)", parse.words)
      .option("--for <time>", "how long it lasts, such as 30m, 1h or 7d", parse.duration)
      .option(...REASON);
  }

  add("motions", "List what waits for more signatures", () => import("./commands/motions"));
  add("second <motion>", "Add your signature to a motion", () => import("./commands/second"));

  add("export", "Write an evidence bundle", () => import("./commands/export"))
    .requiredOption("--out <file>", "where to write it", parse.words)
    .addOption(new Option("--case <id>", "one case").argParser(parse.caseId).conflicts(["run", ...PERIOD]))
    .addOption(new Option("--run <id>", "one run").argParser(parse.words).conflicts(PERIOD))
    .option("--from <date>", "cases decided from this UTC day or instant", firstInstant)
    .option("--to <date>", "through this UTC day, or until before this instant", instantAfter)
    .option("--role <name>", "only cases of this role", parse.words)
    .option("--tool <name>", "only cases with this tool", parse.words)
    .option("--destructive", "only destructive cases")
    .option("--since <file>", "a checkpoint that you kept, to verify the bundle against", parse.words);
  add("report <file>", "Check an evidence bundle, and write a report to print", () => import("./commands/report"))
    .requiredOption("--out <file>", "where to write the HTML", parse.words)
    .option("--key <vkey>", "as for verify", parse.words)
    .option("--owner <fingerprint>", "as for verify", parse.fingerprint)
    .option("--since <file>", "as for verify", parse.words);
  add("verify <file>", "Check an evidence bundle, with no server", () => import("./commands/verify"))
    .option("--key <vkey>", "the ledger's verifier key, from a source that you trust", parse.words)
    .option("--owner <fingerprint>", "the first owner's fingerprint, likewise", parse.fingerprint)
    .option("--since <file>", "a checkpoint that you kept, which the bundle must extend", parse.words)
    .addOption(new Option("--links-only", "leave out signatures, decisions and procedure").conflicts("owner"));

  add("replay-case", "Decide a case again from its sealed evidence", () => import("./commands/replay-case")).argument(
    ...CASE,
  );
  add("note", "List a case's notes, or sign one", () => import("./commands/note"))
    .argument(...CASE)
    .option("--text <text>", "the note to sign; it can never be erased", parse.words);
  add("erase", "Sign the erasure of a case's or a run's text, or of single blobs", () => import("./commands/erase"))
    .option("--case <id>", "the blobs of one case", parse.caseId)
    .option("--run <id>", "the blobs of one run", parse.words)
    .option("--blob <entry:name>", "one blob, such as 42:result; repeatable", parse.each)
    .option("--quoting", "also the blobs that may quote them")
    .requiredOption(...REASON)
    .option("--yes", "sign without asking");
  add("rebuild", "Remake every projection from the ledger, and report drift", () => import("./commands/rebuild"))
    .option("--data <dir>", "the server's data folder (default: COUNTERSIGN_DATA, or .countersign)")
    .option("--check", "only report, and exit with 1 on drift");

  add("decisions", "Write every verdict as an agentteams decisions log", () => import("./commands/decisions"))
    .option("--out <file>", "where to write it", parse.words, "security-decisions.log.csv")
    .option("--replace", "overwrite a file that is not an earlier export");

  add("roles <paths...>", "Make a pack of roles from agent files", () => import("./commands/roles"))
    .option("--pack <name>", "the new pack's name", parse.words, "agents")
    .option("--uses <pack>", "a pack that describes the tools; repeatable", (name, all?: string[]) => [
      ...(all ?? []),
      name,
    ])
    .option("--out <file>", "where to write it (default: standard output)", parse.words);
  add(
    "init <dir>",
    "Write or restore a project's principles, and record its grants",
    () => import("./commands/init"),
  ).option("--approve", "approve grants that have widened");
  add("audit <dir>", "Check a project's agent files and surfaces", () => import("./commands/audit"))
    .option("--pack <pack>", "take the approved grants from this pack's roles", parse.words)
    .option("--sarif", "print SARIF 2.1.0");
  add("scan <files...>", "Look for secrets, steering and machine details", () => import("./commands/scan")).option(
    "--sarif",
    "print SARIF 2.1.0",
  );

  add("replay <files...>", "Judge recorded runs, with no server", () => import("./commands/replay"))
    .option("--pack <pack>", "the name of a pack that ships, or a path", parse.words, "coding")
    .option("--role <role>", "default: the pack's first", parse.words)
    .option("--world <file>", "JSON whose names replace those of the pack's starting world", parse.words)
    .addOption(new Option("--mode <mode>").choices(["direct", "stateless", "stateful"]).default("stateful"))
    .option("--without <rule>", "drop this rule's findings; repeatable", parse.each)
    .option("--atif <file>", "also write the runs as ATIF, one a line", parse.words);

  const pack = program.command("pack").description("Start and check packs, with no server");
  add("draft <source...>", "Start a pack from a tool list or a transcript", () => import("./commands/pack-draft"), pack)
    .usage("[options] (<file> | -- <mcp-command...>)")
    .option("--name <name>", "the pack's name (default: that of --out, or draft)", parse.words)
    .option("--out <file>", "a new file to write it to (default: standard output)", parse.words);
  add("check <pack>", "Report a pack's mistakes", () => import("./commands/pack-check"), pack);

  add("mcp <command...>", "Gate a stdio MCP server", () => import("./commands/mcp"))
    .usage("[options] -- <command...>")
    .option("--workspace <dir>", "default: the folders among the command's arguments, or the current one")
    .option("--wait <seconds>", "how long a held call waits before the agent is told", parse.seconds, 50);

  const client = (): Argument => new Argument("<client>").choices(CLIENT_NAMES);
  const wait = ["--wait <seconds>", "how long a held call waits before it is denied", parse.seconds] as const;
  const user = ["--user", "for every project of yours, not this folder alone"] as const;
  add("connect", "Gate a coding agent: make its key and add the hooks", () => import("./commands/connect"))
    .addArgument(client())
    .option("--role <role>", "the role that the key fixes (default: coding)", parse.words)
    .option(...user)
    .option(...wait);
  add("disconnect", "Remove a coding agent's hooks and revoke its key", () => import("./commands/disconnect"))
    .addArgument(client())
    .option(...user);
  add("doctor", "Check each connected coding agent, from settings to ledger", () => import("./commands/doctor"));
  add("hook", "Answer one hook event of a coding agent, read from standard input", () => import("./commands/hook"))
    .addArgument(client())
    .option(...wait)
    .option("--key-file <file>", "one that connect wrote (default: COUNTERSIGN_URL and COUNTERSIGN_KEY)");

  return program;
}
