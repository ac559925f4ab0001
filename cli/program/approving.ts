import { Option } from "commander";
import { SPANS } from "@/lib/authority/waiver-choices";
import * as parse from "../parsers";
import { CASE, REASON, type Add } from "./define";

export function addApprovingCommands(add: Add): void {
  add("inbox", "List the held cases", () => import("../commands/inbox"))
    .addOption(new Option("--mine", "only those that wait for you, and your own agents'").conflicts("watch"))
    .option("--watch", "keep running, and print each hold and what becomes of it");

  add("approve", "Show a held case and sign it", () => import("../commands/approve"))
    .argument("[case]", `${CASE[1]} (default: the one that waits)`, parse.id)
    .option("--set <name=value>", "correct an argument, and sign the corrected action; repeatable", parse.each)
    .option("--reason <text>", "with --set: why, for the agent")
    .option("--yes", "sign without asking");
  add("reject", "Show a held case and refuse it", () => import("../commands/reject"))
    .argument(...CASE)
    .requiredOption(...REASON)
    .option("--yes", "has no effect: a rejection never asks");
  add("revoke", "Take back a clearance that is not yet spent", () => import("../commands/revoke"))
    .argument(...CASE)
    .requiredOption(...REASON);

  add("halt", "Stop everything in one scope", () => import("../commands/halt"))
    .option("--run <id>", "one run", parse.id)
    .option("--role <role>", "every run of a role", parse.words)
    .option("--tool <tool>", "one tool, for all", parse.words)
    .option("--all", "everything")
    .requiredOption(...REASON);
  add("halts", "List the standing halts", () => import("../commands/halts"));
  add("retract", "Sign the retraction of a halt", () => import("../commands/retract"))
    .argument("<halt>", "its id, or the address of its page", parse.id)
    .requiredOption(...REASON);

  // These two check their required flags themselves, or commander would require them of their subcommands too.
  const waive = add("waive", "Lift named holds, for some uses and some time", () => import("../commands/waive"))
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
  add("list", "List the waivers", () => import("../commands/waive-list"), waive);
  add("revoke", "Revoke a waiver", () => import("../commands/waive-revoke"), waive).argument(
    "<waiver>",
    "its id",
    parse.id,
  );
  add("import <file>", "Take in an agentteams waiver log", () => import("../commands/waive-import"), waive);
  const permit = add("permit", "Vouch for one target or command, for some time", () => import("../commands/permit"));
  permit.option(
    "--target <target>",
    "a target, or a command such as 'git push*'; * stands for any run of characters",
    parse.each,
  );
  add("list", "List the permits in force", () => import("../commands/permit-list"), permit);
  add("revoke", "Revoke a permit", () => import("../commands/permit-revoke"), permit).argument(
    "<permit>",
    "its id",
    parse.id,
  );
  for (const grant of [waive, permit]) {
    grant
      .option("--role <role>", "the role that it is for", parse.words)
      .option("--tool <tool>", "the tool that it is for", parse.words)
      .option("--run <id>", "one run (default: any)", parse.id)
      .option("--for <time>", "how long it lasts, such as 30m, 1h or 7d", parse.duration)
      .option(...REASON);
  }
}
