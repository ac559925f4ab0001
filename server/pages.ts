import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { logError } from "./log";
import { closeNextRoute } from "./next-mount";

export type Handle = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

/** Next is loaded when a page is first asked for, since a server that only agents call has no use for it. */
export function pagesOnDemand(root: string, port: number): Handle {
  if (!existsSync(join(root, ".next", "BUILD_ID"))) {
    throw new Error(`The pages are not built. Run "npm run build" in ${root}, or serve with --no-pages.`);
  }
  closeNextRoute();
  // Next makes its process outlive a stray error. Whether it does must not turn on whether a page was opened.
  process.on("uncaughtException", (error) => logError("work that nothing waited for", error));
  let loading: Promise<Handle> | undefined;
  return async (incoming, outgoing) => {
    loading ??= loadNext(root, port).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return (await loading)(incoming, outgoing);
  };
}

async function loadNext(root: string, port: number): Promise<Handle> {
  keepDate();
  const { default: next } = await import("next");
  const app = next({ dev: false, dir: root, hostname: "localhost", port });
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = builtConfig(root);
  await app.prepare().finally(() => delete process.env.__NEXT_PRIVATE_STANDALONE_CONFIG);
  return app.getRequestHandler();
}

/**
 * The configuration as the build recorded it, handed over as Next's own standalone server does. Otherwise Next would
 * load its compiler for next.config.ts or, in an installed package, run the configuration of a project above it.
 */
function builtConfig(root: string): string {
  const manifest = readFileSync(join(root, ".next", "required-server-files.json"), "utf8");
  const { config } = JSON.parse(manifest) as { config: object };
  // The pages have `env` built in, and it is too long for a variable.
  return JSON.stringify({ ...config, env: {} });
}

/**
 * Next wraps `Date` and names the wrapper as every date's constructor, which is how CEL knows a timestamp. Calls are
 * judged while Next loads, so the module that does it, which runs only once, is run and undone in one step.
 */
function keepDate(): void {
  const realDate = Date;
  createRequire(import.meta.url)("next/dist/server/node-environment");
  globalThis.Date = realDate;
  Object.defineProperty(realDate.prototype, "constructor", { value: realDate });
}
