import type { Command } from "commander";
import type { CommandInput, Outcome } from "../command";
import { print } from "../output";
import * as parse from "../parsers";

type Loader = () => Promise<{ run: (invocation: CommandInput<never>) => Promise<Outcome | undefined> }>;

/**
 * Defines a command. Its code is loaded only when it runs, which keeps start-up short. `about` is its help and its entry
 * in docs/cli.md: a sentence for the list of commands, any details, and last the main fields that `--json` prints.
 */
export type Add = (usage: string, about: string, load: Loader, parent?: Command) => Command;

export const CASE = ["<case>", "its id, the start of that, or the address of its page", parse.id] as const;
export const REASON = ["--reason <text>", "why, for the record", parse.words] as const;

export function adderOf(program: Command, root: string): Add {
  return (usage, about, load, parent = program) =>
    parent
      .command(usage)
      .summary(about.split(". ")[0] ?? about)
      .description(about)
      .action(async function (this: Command): Promise<void> {
        const options = this.optsWithGlobals<{ json?: boolean }>();
        const args = this.processedArgs.flat() as string[];
        const outcome = await (await load()).run({ root, args, options: options as never });
        if (outcome) print(outcome, options.json);
        if (outcome?.failed) process.exitCode = 1;
      });
}
