import type { Command } from "commander";
import * as parse from "../parsers";
import { firstInstant, instantAfter } from "./dates";
import { REASON, type Add } from "./define";

const DAYS = ["--days <n>", "how long a run's text is kept after its last entry", parse.days] as const;

export function addRetentionCommands(add: Add, program: Command): void {
  const policy = program.command("retention").description("The policy by which old text is erased");
  add(
    "show",
    "Say which retention policy is in force. JSON: policy.",
    () => import("../commands/retention-show"),
    policy,
  );
  add(
    "preview",
    "Say what a policy would erase. JSON: runs, cases, kept.",
    () => import("../commands/retention-preview"),
    policy,
  ).requiredOption(...DAYS);
  add(
    "set",
    "Show what a policy would erase, and sign it. JSON: status, preview.",
    () => import("../commands/retention-set"),
    policy,
  )
    .requiredOption(...DAYS)
    .requiredOption(...REASON)
    .option("--yes", "sign without asking");
  add(
    "end",
    "Sign the end of the policy. JSON: status.",
    () => import("../commands/retention-end"),
    policy,
  ).requiredOption(...REASON);

  const hold = program.command("legal-hold").description("What no erasure may take");
  add("place", "Sign a legal hold, which binds at once. JSON: id.", () => import("../commands/legal-hold-place"), hold)
    .option("--case <id>", "one case, with its run", parse.id)
    .option("--run <id>", "one run", parse.id)
    .option("--person <person>", "the agents of someone, by name or id", parse.words)
    .option("--from <date>", "a period from this UTC day or instant", firstInstant)
    .option("--to <date>", "through this UTC day, or until before this instant", instantAfter)
    .option("--all", "everything")
    .requiredOption(...REASON);
  add("list", "List the legal holds that stand. JSON: holds.", () => import("../commands/legal-hold-list"), hold);
  add(
    "release",
    "Sign the release of a legal hold. JSON: status.",
    () => import("../commands/legal-hold-release"),
    hold,
  )
    .argument("<hold>", "its id", parse.id)
    .requiredOption(...REASON);
}
