import { existsSync } from "node:fs";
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
  await app.prepare();
  return app.getRequestHandler();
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
