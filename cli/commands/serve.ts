import { Console } from "node:console";
import { VARIABLES } from "@/server/settings/variables";
import type { CommandInput } from "../command";
import { print } from "../output";
import * as parse from "../parsers";
import { serveUntilStopped } from "../serving";
import { dataFolder, parsedSetting, setting, withPages } from "../settings";

type Options = { port?: number; data?: string; host: string; publicUrl?: string; pages: boolean };

export async function run({ root, options }: CommandInput<Options>): Promise<never> {
  // Next logs to standard output.
  if (options.json) globalThis.console = new Console(process.stderr);
  const settings = {
    root,
    dataDir: dataFolder(options.data),
    port: options.port ?? parsedSetting("PORT", parse.port) ?? VARIABLES.server.PORT.usual,
    host: options.host,
    pages: options.pages && withPages(),
    publicUrl: options.publicUrl ?? parsedSetting("COUNTERSIGN_PUBLIC_URL", parse.origin),
    databaseUrl: setting("DATABASE_URL"),
    setupCode: setting("COUNTERSIGN_SETUP_CODE"),
  };
  return serveUntilStopped(settings, ({ url, setupLink }) => {
    const setup = setupLink ? `\n\nOpen this link to become its first owner. It works once.\n\n  ${setupLink}\n` : "";
    print({ json: { url, setupLink }, text: `Countersign is serving at ${url}${setup}` }, options.json);
  });
}
