import * as parse from "../parsers";
import type { Add } from "./define";

export function addProjectCommands(add: Add): void {
  add(
    "roles <paths...>",
    "Make a pack of roles from agent files. JSON: roles, notes, source.",
    () => import("../commands/roles"),
  )
    .option("--pack <name>", "the new pack's name", parse.words, "agents")
    .option("--uses <pack>", "a pack that describes the tools; repeatable", parse.each)
    .option("--out <file>", "where to write it (default: standard output)", parse.words);
  add(
    "init <dir>",
    "Write or restore a project's principles, and record its grants. JSON: files, unapproved.",
    () => import("../commands/init"),
  ).option("--approve", "approve grants that have widened");
  add(
    "audit <dir>",
    "Check a project's agent files and surfaces. It exits 1 on an error. JSON: roles, findings.",
    () => import("../commands/audit"),
  )
    .option("--pack <pack>", "take the approved grants from this pack's roles", parse.words)
    .option("--sarif", "print SARIF 2.1.0");
  add(
    "scan <files...>",
    "Look for secrets, steering and machine details. It exits 1 on an error. JSON: findings.",
    () => import("../commands/scan"),
  ).option("--sarif", "print SARIF 2.1.0");
}
