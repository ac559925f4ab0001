import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, fstatSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "@/lib/base/errors";
import { clip } from "@/lib/base/text";
import { pause } from "@/lib/base/time";
import { filesOf, readLocal, type Local } from "./record";

/** The exit code of a process that found another one serving, starting or stopping. */
export const TAKEN = 75;

const START_SECONDS = 60;
const LOOK_MS = 50;
const ANSWER_MS = 2000;
const TRY_AGAIN_MS = 1000;
/** The last is NixOS's. */
const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin";

/** Has the local server answering, if `url` is its address. Says whether it is. */
export async function wakeLocal(home: string, url: string): Promise<boolean> {
  const local = readLocal(home);
  if (local?.url !== url) return false;
  await startLocal(local);
  return true;
}

/** Returns once the server answers. Any number of callers may race, since a lock lets one of their processes serve. */
export async function startLocal(local: Local, setupCode?: string): Promise<void> {
  const deadline = Date.now() + START_SECONDS * 1000;
  let attempt: Promise<void> | undefined;
  while (!(await isAnswering(local))) {
    if (Date.now() > deadline) throw cannotStart(local, `It gave no answer within ${START_SECONDS} seconds.`);
    // The process that holds the lock may be stopping, or about to fail.
    attempt ??= launch(local, setupCode)
      .then(() => pause(TRY_AGAIN_MS))
      .then(() => (attempt = undefined));
    await Promise.race([attempt, pause(LOOK_MS)]);
  }
}

export async function isAnswering({ port }: Local): Promise<boolean> {
  try {
    const response = await fetch(`http://127.0.0.1:${port}/api/live`, {
      redirect: "error",
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return ((await response.json()) as { ok?: unknown }).ok === true;
  } catch {
    return false;
  }
}

/** Settles only if the process ends. It inherits nothing: the caller's folder and variables may be a project's choice. */
async function launch(local: Local, setupCode: string | undefined): Promise<void> {
  const { home, port, node, root, userHome } = local;
  const program = join(root, "dist", "local-server.js");
  const gone = [node, program].find((file) => !existsSync(file));
  if (gone) throw cannotStart(local, `${gone} is gone. Run "countersign connect" again.`);

  const { log } = filesOf(home);
  const output = openSync(log, "a", 0o600);
  const from = fstatSync(output).size;
  const child = spawn(node, [program, home, String(port)], {
    cwd: home,
    env: { HOME: userHome, PATH: `${SYSTEM_PATH}:${dirname(node)}`, COUNTERSIGN_SETUP_CODE: setupCode } as never,
    detached: true,
    stdio: ["ignore", output, output],
  });
  closeSync(output);
  child.unref();
  const [code, signal] = (await once(child, "exit")) as [number | null, string | null];
  if (code === TAKEN) return;
  throw cannotStart(
    local,
    causeIn(readFileSync(log).toString("utf8", from)) ?? `It ended with ${String(signal ?? code)}.`,
  );
}

/** Node reports a crash in this form, and the server its refusal to start. */
function causeIn(logged: string): string | undefined {
  const cause = /^\w*Error\b.*?: (.*)/m.exec(logged)?.[1];
  return cause && clip(cause, 600);
}

function cannotStart({ home }: Local, cause: string): Refusal {
  return new Refusal("unavailable", `The local server cannot start. ${cause} Its log is ${filesOf(home).log}.`);
}
