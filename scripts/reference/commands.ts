import type { Argument, Command, Option } from "commander";
import { buildProgram } from "@/cli/program/program";
import { code, list, sentence, type Blocks } from "./markdown";

const capitals = (usage: string): string =>
  usage.replace(/<([^>]+)>|(?<=\[)[a-z]+(?=\.*\])/g, (word, inner?: string) => (inner ?? word).toUpperCase());

function argumentOf(argument: Argument): string {
  const name = argument.argChoices?.join("|") ?? argument.name().toUpperCase() + (argument.variadic ? "..." : "");
  return argument.required ? name : `[${name}]`;
}

function flagOf({ flags, long = "", argChoices, mandatory }: Option): string {
  const flag = argChoices ? `${long} ${argChoices.join("|")}` : capitals(flags);
  return mandatory ? flag : `[${flag}]`;
}

function synopsisOf(command: Command, name: string): string {
  const flags = command.options.map(flagOf);
  const usage = command.usage();
  // These say themselves how another program's command line follows theirs.
  if (usage.includes("--")) return [name, ...flags, capitals(usage.replace("[options] ", ""))].join(" ");
  return [name, ...command.registeredArguments.map(argumentOf), ...flags].join(" ");
}

/** Help is plain text. On a page, its flags, variables and fields are set as code. */
const marked = (help: string): string =>
  sentence(help)
    .replace(/--[a-z][a-z-]*|\bCOUNTERSIGN_\w+/g, code)
    .replace(/(?<=JSON: )[\w, ]+(?=\.$)/, (fields) => fields.replace(/\w+/g, code));

function defaultsOf({ options }: Command): string {
  const given = options.flatMap(({ long = "", defaultValue }) =>
    defaultValue ? code(`${long} ${String(defaultValue)}`) : [],
  );
  return given.length > 0 ? ` Default: ${given.join(", ")}.` : "";
}

function itemsOf(command: Command, path = ""): string[] {
  const name = path + command.name();
  const below = command.commands.flatMap((child) => itemsOf(child, `${name} `));
  const isOnlyAGroup = below.length > 0 && command.options.length === 0;
  const item = `${code(synopsisOf(command, name))}\\\n  ${marked(command.description())}${defaultsOf(command)}`;
  return isOnlyAGroup ? below : [item, ...below];
}

/** One for each heading of the help. */
export function commandBlocks(): Blocks {
  const { commands } = buildProgram(".");
  const under = (heading: string): Command[] => commands.filter((command) => command.helpGroup() === heading);
  return Object.fromEntries(
    [...new Set(commands.map((command) => command.helpGroup()))].map((heading) => [
      heading.replace(/:$/, ""),
      list(under(heading).flatMap((command) => itemsOf(command))),
    ]),
  );
}
