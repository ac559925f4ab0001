import { Option } from "commander";
import type { ToolKind } from "@/lib/schema/action";
import type { Status } from "@/lib/schema/decision";
import { PERIODS } from "@/lib/client/routes/search-filter";
import * as parse from "../parsers";
import { firstInstant, instantAfter } from "./dates";
import { CASE, REASON, type Add } from "./define";

const PERIOD = ["from", "to", "role", "tool", "destructive"];
// Spelt out, since loading their schemas would slow the start of every command.
const KINDS: ToolKind[] = ["read", "write", "send", "destroy", "execute"];
const STATUSES: Status[] = ["held", "allowed", "denied", "rejected", "expired", "halted"];

const KEY = ["--key <vkey>", "the ledger's verifier key, from a source that you trust", parse.words] as const;
const OWNER = ["--owner <fingerprint>", "the first owner's fingerprint, likewise", parse.fingerprint] as const;
const SINCE = ["--since <file>", "a checkpoint that you kept, which the bundle must extend", parse.words] as const;

export function addAuditingCommands(add: Add): void {
  add("cases", "Search the cases, newest first. JSON: cases, more.", () => import("../commands/cases"))
    .option("--from <time>", "decided from this UTC day or instant", firstInstant)
    .option("--to <time>", "through this UTC day, or until before this instant", instantAfter)
    .addOption(new Option("--period <name>", "in UTC").choices(Object.keys(PERIODS)).conflicts(["from", "to"]))
    .option("--text <text>", "in the tool, the sentence or a reason", parse.words)
    .option("--owner <person>", "the name or id of whoever answers for the agent", parse.words)
    .option("--agent <id>", "of one agent key", parse.id)
    .option("--project <name>", "in a workspace folder of this name", parse.words)
    .option("--group <name>", "sent to this group, or of its people's own agents", parse.words)
    .option("--role <role>", "of one role", parse.words)
    .option("--tool <tool>", "with one tool", parse.words)
    .addOption(new Option("--kind <kind>", "of one kind of action").choices(KINDS))
    .addOption(new Option("--status <status>", "with this status now").choices(STATUSES))
    .addOption(new Option("--state <state>", "shown in this state").choices([...STATUSES, "revoked", "closed"]))
    .option("--rule <id>", "with a finding of this rule", parse.words)
    .option("--signer <person>", "the name or id of someone who approved, rejected or waived", parse.words)
    .option("--destructive", "of a tool that destroys, or flagged by S-4")
    .option("--figure <name>", "counted in this figure of the overview, such as questions", parse.words)
    .option("--held <operation>", "held for this operation, such as 'git push'", parse.words)
    .option("--run <id>", "of one run", parse.id)
    .option("--case <id>", "one case", parse.id)
    .addOption(new Option("--capability <state>", "allowed, and still under way or over").choices(["live", "ended"]))
    .addOption(
      new Option("--limit <n>", "how many to list").argParser(parse.amount).default(50).conflicts(["csv", "out"]),
    )
    .option("--csv", "print every match as CSV")
    .option("--out <file>", "write that CSV to a file", parse.words);

  add(
    "overview",
    "Count a period's calls and questions, by person, agent and project. JSON: total, people, agents, projects.",
    () => import("../commands/overview"),
  )
    .option("--from <time>", "from this UTC day or instant", firstInstant)
    .option("--to <time>", "through this UTC day, or until before this instant", instantAfter)
    .addOption(
      new Option("--period <name>", "in UTC; the last 7 days by default")
        .choices(Object.keys(PERIODS))
        .conflicts(["from", "to"]),
    );

  add(
    "export",
    "Write an evidence bundle. The file is written whole or not at all, and only you can read it. JSON: file, bytes.",
    () => import("../commands/export"),
  )
    .requiredOption("--out <file>", "where to write it", parse.words)
    .addOption(new Option("--case <id>", "one case").argParser(parse.id).conflicts(["run", ...PERIOD]))
    .addOption(new Option("--run <id>", "one run").argParser(parse.id).conflicts(PERIOD))
    .option("--from <date>", "cases decided from this UTC day or instant", firstInstant)
    .option("--to <date>", "through this UTC day, or until before this instant", instantAfter)
    .option("--role <name>", "only cases of this role", parse.words)
    .option("--tool <name>", "only cases with this tool", parse.words)
    .option("--destructive", "only destructive cases")
    .option("--since <file>", "a checkpoint that you kept, to verify the bundle against", parse.words);

  add(
    "verify <file>",
    "Check an evidence bundle, with no server. The JSON is the report.",
    () => import("../commands/verify"),
  )
    .option(...KEY)
    .option(...OWNER)
    .option(...SINCE)
    .addOption(new Option("--links-only", "leave out signatures, decisions and procedure").conflicts("owner"));

  add(
    "report <file>",
    "Check an evidence bundle, and write a report to print. JSON: sha256, cases, report.",
    () => import("../commands/report"),
  )
    .requiredOption("--out <file>", "where to write the HTML", parse.words)
    .option(...KEY)
    .option(...OWNER)
    .option(...SINCE);

  add(
    "replay-case",
    "Decide a case again from its recorded evidence. It exits 1 if the record does not hold up. JSON: id, then, today.",
    () => import("../commands/replay-case"),
  ).argument(...CASE);
  add(
    "note",
    "List a case's notes, or sign one. The JSON has the notes, or is the new one.",
    () => import("../commands/note"),
  )
    .argument(...CASE)
    .option("--text <text>", "the note to sign; it can never be erased", parse.words);
  add(
    "erase",
    "Sign the erasure of a case's or a run's text, or of single blobs. It first shows what would be lost, and asks. JSON: status, blobs, losses.",
    () => import("../commands/erase"),
  )
    .option("--case <id>", "the blobs of one case", parse.id)
    .option("--run <id>", "the blobs of one run", parse.id)
    .option("--blob <entry:name>", "one blob, such as 42:result; repeatable", parse.each)
    .option("--secrets", "every blob of the ledger that holds a secret in clear")
    .option("--quoting", "also the blobs that may quote them")
    .requiredOption(...REASON)
    .option("--yes", "sign without asking");

  add(
    "decisions",
    "Write every verdict as an agentteams decisions log. JSON: file, bytes.",
    () => import("../commands/decisions"),
  )
    .option("--out <file>", "where to write it", parse.words, "security-decisions.log.csv")
    .option("--replace", "overwrite a file that is not an earlier export");
}
