import { Option, type Command } from "commander";
import * as parse from "../parsers";
import type { Add } from "./define";

export function addPolicyCommands(add: Add, program: Command): void {
  const pack = program.command("pack").description("Start, check and test packs, with no server");
  add(
    "draft <source...>",
    "Start a pack from an MCP server, a tool list or a transcript. JSON: tools, source.",
    () => import("../commands/pack-draft"),
    pack,
  )
    .usage("[options] (<file> | <url> | -- <mcp-command...>)")
    .option("--header <header>", 'for a server at a URL, such as "Authorization: Bearer TOKEN"; repeatable', parse.each)
    .option("--name <name>", "the pack's name (default: that of --out, or draft)", parse.words)
    .option("--out <file>", "a new file to write it to (default: standard output)", parse.words);
  add(
    "check <pack> [tools...]",
    "Report a pack's mistakes, also against a server's tools. JSON: pack, warnings.",
    () => import("../commands/pack-check"),
    pack,
  ).usage("<pack> [<tool-list> | <url> | -- <mcp-command...>]");
  add(
    "test <pack>",
    "Run a pack's tests, and exit 1 if one fails. JSON: passed, failed, tests.",
    () => import("../commands/pack-test"),
    pack,
  );

  add(
    "replay <files...>",
    "Judge recorded runs, or recap a folder of logs, with no server. It exits 0 whatever the verdicts. The JSON is one line for each run.",
    () => import("../commands/replay"),
  )
    .option("--pack <pack>", "the name of a pack that ships, or a path", parse.words, "coding")
    .option("--role <role>", "default: the pack's first", parse.words)
    .option("--world <file>", "JSON whose names replace those of the pack's starting world", parse.words)
    .addOption(
      new Option("--mode <mode>", "what a call is judged against")
        .choices(["direct", "stateless", "stateful"])
        .default("stateful"),
    )
    .option("--without <rule>", "drop this rule's findings; repeatable", parse.each)
    .option("--assume-approved", "take each hold as signed for the rest of its run")
    .option("--atif <file>", "also write the runs as ATIF, one a line, with their secrets masked", parse.words)
    .option("--unmasked", "leave the secrets in the ATIF")
    .addOption(new Option("--recap", "sum up what the agents did, as for a folder").conflicts(["atif", "step"]))
    .option("--all", "list all that a recap found")
    .addOption(
      new Option("--step <n>", "show one step of one file, as the Lab numbers it")
        .argParser(parse.amount)
        .conflicts(["atif", "json"]),
    )
    .option("--run <n>", "with --step: which of the file's runs; default: the first", parse.amount);

  add(
    "backtest <pack>",
    "List the past cases that a pack would judge otherwise. It records nothing. JSON: judged, changed, cases.",
    () => import("../commands/backtest"),
  );

  add(
    "apply <pack>",
    "Add or replace a pack: the name of one that ships, or a path. Applying the pack that is in force does nothing. JSON: pack, changes, status.",
    () => import("../commands/apply"),
  );
}
