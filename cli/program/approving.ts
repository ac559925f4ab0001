import { Option } from "commander";
import { SPANS } from "@/lib/authority/waiver-choices";
import * as parse from "../parsers";
import { CASE, REASON, type Add } from "./define";

export function addApprovingCommands(add: Add): void {
  add(
    "inbox",
    "List the held cases. It also lists lost work and newer packs. JSON: cases, losses, newerPacks.",
    () => import("../commands/inbox"),
  )
    .addOption(new Option("--mine", "only those that wait for you, and your own agents'").conflicts("watch"))
    .option("--watch", "keep running, and print each hold and what becomes of it");

  add(
    "approve",
    "Show a held case and sign it. It asks first, and without a terminal the answer is no. With --set it corrects an argument and signs the new case. The JSON is the case.",
    () => import("../commands/approve"),
  )
    .argument("[case]", `${CASE[1]} (default: the one that waits)`, parse.id)
    .option("--set <name=value>", "correct an argument, and sign the corrected action; repeatable", parse.each)
    .option("--reason <text>", "with --set: why, for the agent")
    .option("--yes", "sign without asking");
  add(
    "reject",
    "Show a held case and refuse it. The agent is told the reason. The JSON is the case.",
    () => import("../commands/reject"),
  )
    .argument(...CASE)
    .requiredOption(...REASON)
    .option("--yes", "has no effect: a rejection never asks");
  add(
    "revoke",
    "Take back a clearance that is not yet spent. The JSON is the case.",
    () => import("../commands/revoke"),
  )
    .argument(...CASE)
    .requiredOption(...REASON);

  add("halt", "Stop everything in one scope. Name exactly one. JSON: id.", () => import("../commands/halt"))
    .option("--run <id>", "one run", parse.id)
    .option("--role <role>", "every run of a role", parse.words)
    .option("--tool <tool>", "one tool, for all", parse.words)
    .option("--all", "everything")
    .requiredOption(...REASON);
  add("halts", "List the standing halts. JSON: halts.", () => import("../commands/halts"));
  add("retract", "Sign the retraction of a halt. JSON: status.", () => import("../commands/retract"))
    .argument("<halt>", "its id, or the address of its page", parse.id)
    .requiredOption(...REASON);

  // These two check their required flags themselves, or commander would require them of their subcommands too.
  const waive = add(
    "waive",
    "Lift named holds, for some uses and some time. Give a reason, and either --case, or --role, --tool, --rule, --uses and --for. JSON: id, status.",
    () => import("../commands/waive"),
  )
    .option("--case <id>", "cover this case's held effects, and no others", parse.id)
    .addOption(
      new Option("--scope <scope>", "with --case: this once, for this run, or always in this project").choices(SPANS),
    )
    .option("--widen <label[=pattern]>", "with --case: such as branch, or 'branch=fix-*'; repeatable", parse.each)
    .option("--up-to <name=number>", "with --case: a higher bound, such as amount=500; repeatable", parse.each)
    .option("--rule <ids...>", "the rules whose holds it lifts", parse.each)
    .option("--target <target>", "repeatable (default: any)", parse.each)
    .option("--attest <text>", "a condition that you have verified, in the hold's words; repeatable", parse.each)
    .option("--uses <n>", "how many cases it may clear (with --case: 1)", parse.uses);
  add("list", "List the waivers. JSON: waivers.", () => import("../commands/waive-list"), waive);
  add("revoke", "Revoke a waiver. JSON: id.", () => import("../commands/waive-revoke"), waive).argument(
    "<waiver>",
    "its id",
    parse.id,
  );
  add(
    "import <file>",
    "Take in an agentteams waiver log. It exits 1 if a row was left out. JSON: results.",
    () => import("../commands/waive-import"),
    waive,
  );
  const permit = add(
    "permit",
    "Vouch for one target or command, for some time. It needs every flag but --run, and takes the governance quorum. JSON: id, status.",
    () => import("../commands/permit"),
  );
  permit.option(
    "--target <target>",
    "a target, or a command such as 'git push*'; * stands for any run of characters",
    parse.each,
  );
  add("list", "List the permits in force. JSON: permits.", () => import("../commands/permit-list"), permit);
  add("revoke", "Revoke a permit. JSON: id.", () => import("../commands/permit-revoke"), permit).argument(
    "<permit>",
    "its id",
    parse.id,
  );
  for (const grant of [waive, permit]) {
    grant
      .option("--role <role>", "the role that it is for", parse.words)
      .option("--tool <tool>", "the tool that it is for", parse.words)
      .option("--run <id>", "one run (default: any)", parse.id)
      .option("--for <time>", "how long it lasts, such as 30m, 1h or 7d, up to 90d", parse.duration)
      .option(...REASON);
  }
}
