import type { Command, CommanderError } from "commander";
import { UsageError } from "../command";

/** Has a command, and each below it, throw wrong usage as a `UsageError` that says where its help is. */
export function throwOnWrongUsage(command: Command, path = command.name()): void {
  command.exitOverride((error) => {
    // Help and the version end this way too.
    if (error.exitCode === 0) throw error;
    if (error.code === "commander.help" && command.args.length === 0) throw new UsageError("Name a command.");
    throw new UsageError(`${describe(command, error)}\nSee "${path} --help".`);
  });
  for (const child of command.commands) throwOnWrongUsage(child, `${path} ${child.name()}`);
}

function describe({ args, commands }: Command, { code, message }: CommanderError): string {
  // Commander reports neither `help aprove` nor `waive lst` as an unknown command.
  if (code === "commander.help") return `Unknown command '${args[1] ?? ""}'.`;
  if (code === "commander.excessArguments" && commands.length > 0) return `Unknown command '${args[0] ?? ""}'.`;
  const sentence = message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  return sentence.replace(/\n\((.*)\)$/, ". $1").replace(/(?<![.?])$/, ".");
}
