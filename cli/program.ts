import { Command } from "commander";
import type { Invocation, Outcome } from "./command";
import { print } from "./output";
import * as parse from "./parsers";

type Loader = () => Promise<{ run: (invocation: Invocation<never>) => Promise<Outcome | void> }>;

/** Every command's flags. Its code is loaded only when it runs, which keeps start-up short. */
export function buildProgram(root: string): Command {
  const program = new Command("countersign")
    .description("A gate between AI agents and their tools.")
    .option("--json", "print only JSON on standard output")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  function add(usage: string, summary: string, load: Loader, parent = program): Command {
    return parent
      .command(usage)
      .description(summary)
      .action(async function (this: Command): Promise<void> {
        const options = this.optsWithGlobals<{ json?: boolean }>();
        const args = this.processedArgs.flat() as string[];
        const outcome = await (await load()).run({ root, args, options: options as never });
        if (outcome) print(outcome, options.json);
        if (outcome?.failed) process.exitCode = 1;
      });
  }

  add("serve", "Serve the API and the pages", () => import("./commands/serve"))
    .option("--port <n>", "the port (default: PORT, or 3000)", parse.port)
    .option("--data <dir>", "where keys and the embedded database live (default: COUNTERSIGN_DATA, or .countersign)")
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people open (default: COUNTERSIGN_PUBLIC_URL)", parse.origin);

  return program;
}
