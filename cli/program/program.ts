import { Command, Option } from "commander";
import { version } from "@/package.json";
import { addAgentCommands } from "./agents";
import { addApprovingCommands } from "./approving";
import { addAuditingCommands } from "./auditing";
import { adderOf } from "./define";
import { addPeopleCommands } from "./people";
import { addPolicyCommands } from "./policy";
import { addProjectCommands } from "./projects";
import { addRetentionCommands } from "./retention";
import { addServerCommands } from "./server";
import { throwOnWrongUsage } from "./usage";

/** By their headings in the help, in the order that a newcomer meets them. */
const GROUPS = {
  "Run the server:": addServerCommands,
  "People and keys:": addPeopleCommands,
  "Connect agents:": addAgentCommands,
  "Approve and stop:": addApprovingCommands,
  "Write policy:": addPolicyCommands,
  "Audit the ledger:": addAuditingCommands,
  "Keep and erase text:": addRetentionCommands,
  "Check a project's files:": addProjectCommands,
};

/** Every command with its flags. `root` is the package's own folder. */
export function buildProgram(root: string): Command {
  const json = new Option("--json", "print only JSON on standard output");
  const program = new Command("countersign")
    .description("A gate between AI agents and their tools.")
    .version(version, "--version", "print the version")
    .addOption(json)
    // Commander would also list the flags of `waive` under `waive list`.
    .configureHelp({ showGlobalOptions: true, visibleGlobalOptions: ({ parent }) => (parent ? [json] : []) })
    .configureOutput({ outputError: () => undefined });

  const add = adderOf(program, root);
  for (const [heading, addCommands] of Object.entries(GROUPS)) addCommands(add, program.commandsGroup(heading));
  program.commandsGroup("Help:").helpCommand("help [command]", "Show a command's flags");
  throwOnWrongUsage(program);
  return program;
}
