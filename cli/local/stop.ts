import { existsSync, readFileSync, rmSync } from "node:fs";
import { pause } from "@/lib/base/time";
import { tryLock } from "@/server/database/lock";
import { STOP_SECONDS } from "@/server/operations/drain";
import { unlessMissing } from "@/server/gateway/links";
import { filesOf } from "./record";

const LOOK_MS = 100;

/** By its lock, which the kernel releases however the process ends. Its pid file outlasts a crash. */
export function isRunning(home: string): boolean {
  const { lock } = filesOf(home);
  if (!existsSync(lock)) return false;
  const release = tryLock(lock);
  release?.();
  return release === undefined;
}

/** Means something only while the server is running. */
export function pidOf(home: string): number | null {
  return Number(unlessMissing(() => readFileSync(filesOf(home).pid, "utf8"))) || null;
}

/** Returns once its process has ended. Says whether it was running. */
export async function stopLocal(home: string): Promise<boolean> {
  if (!isRunning(home)) return false;
  const pid = pidOf(home);
  const deadline = Date.now() + (STOP_SECONDS + 5) * 1000;
  do {
    if (Date.now() > deadline) throw new Error(`The local server does not stop. End its process, ${pid ?? "by hand"}.`);
    rmSync(filesOf(home).pid, { force: true });
    await pause(LOOK_MS);
  } while (isRunning(home));
  return true;
}
