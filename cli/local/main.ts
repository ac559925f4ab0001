import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseEnv } from "node:util";
import { messageOf } from "@/lib/base/errors";
import { tryLock } from "@/server/database/lock";
import { unlessMissing } from "@/server/gateway/links";
import { setting, withPages } from "../settings";
import { filesOf } from "./record";
import { TAKEN } from "./start";

// The entry of dist/local-server.js, which takes its folder and its port. All that it prints goes to its log.

const LOOK_MS = 200;

async function main(home: string, port: number): Promise<never> {
  const files = filesOf(home);
  // Before the server's code is loaded, so that losing the race to start costs little.
  if (!tryLock(files.lock)) process.exit(TAKEN);
  const setupCode = setting("COUNTERSIGN_SETUP_CODE");
  if (!setupCode && !existsSync(join(files.data, "database"))) {
    throw new Error(`Its data is missing from ${files.data}. Restore it, or run "countersign connect" to start anew.`);
  }
  mkdirSync(files.data, { recursive: true, mode: 0o700 });
  writeFileSync(files.pid, `${process.pid}\n`);
  // Removing this file is how it is stopped, so no signal ever goes to a process id that has been given to another.
  const watch = setInterval(() => {
    if (existsSync(files.pid)) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, LOOK_MS);

  const settings = unlessMissing(() => readFileSync(files.settings));
  if (settings) Object.assign(process.env, parseEnv(new TextDecoder().decode(settings)));
  const { serveUntilStopped } = await import("../serving");
  // The bundle lies one folder below the package's root.
  const root = fileURLToPath(new URL("..", import.meta.url));
  const options = { root, dataDir: files.data, port, host: "127.0.0.1", pages: withPages(), setupCode };
  return serveUntilStopped(options, ({ url }) => {
    console.log(`${new Date().toISOString()} Countersign is serving at ${url}`);
  });
}

const [home = "", port = ""] = process.argv.slice(2);
main(home, Number(port)).catch((error: unknown) => {
  const isBusy = (error as { cause?: NodeJS.ErrnoException }).cause?.code === "EADDRINUSE";
  const busy = `Port ${port} is in use. Stop what is using it, or move with "countersign local start --port N".`;
  console.error(`Error: ${isBusy ? busy : messageOf(error)}`);
  process.exit(1);
});
