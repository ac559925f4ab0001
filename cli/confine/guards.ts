import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync, watch, type FSWatcher } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "@/lib/base/errors";
import { foldersAbove, isWithin } from "@/lib/base/path";
import { pause } from "@/lib/base/time";
import { unlessMissing } from "@/server/gateway/links";
import type { Paths } from "./paths";
import { processesUnder } from "./processes";

// Linux drops the mount that guards a path when someone outside replaces or removes what is there.

/** In case the kernel's news of a change is lost, and to notice the scripts that are running. */
const LOOK_MS = 2000;
/** An editor or git may take a file away just before it writes the new one. */
const SETTLE_MS = 30;
const MAX_ROUNDS = 20;

type Guard = {
  path: string;
  isFolder: boolean;
  isHidden: boolean;
  /** Without its mount, it could be written. */
  isOpen: boolean;
  /** The folders above it that are mounts, so that they cannot be moved away with it. */
  pins: string[];
  /** Those at its name since it was last seen guarded. */
  events: string[];
};
export type Keeper = {
  /** Makes a placeholder. A folder ends in a slash. */
  fill: (path: string) => void;
  /** Whether a process is other than the client's own. */
  isScript: (id: string) => boolean;
};

function mountsIn(table: string): { id?: string; parent?: string; path: string; isFixed: boolean }[] {
  return table.split("\n").map((line) => {
    const [id, parent, , , path = "", options = ""] = line.split(" ");
    const plain = path.replace(/\\(\d{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
    return { id, parent, path: plain, isFixed: options.startsWith("ro") };
  });
}

/** From the mount table of a trial, since the library guards files of its own choice too. */
export function guardsIn(table: string, { writable, hidden, copied }: Paths): Guard[] {
  const mounts = mountsIn(table);
  const open = new Set(mounts.flatMap(({ id, isFixed }) => (isFixed ? [] : id)));
  const isOpen = (path: string): boolean => writable.some((folder) => isWithin(path, folder));
  const guarded = mounts.filter(
    ({ path, parent, isFixed }) =>
      hidden.includes(path) || (isOpen(path) && (copied.includes(path) || (isFixed && open.has(parent)))),
  );
  return [...new Set(guarded.map(({ path }) => path))].sort().map((path) => ({
    path,
    isFolder: statSync(path, { throwIfNoEntry: false })?.isDirectory() === true,
    isHidden: hidden.includes(path),
    isOpen: isOpen(path),
    pins: foldersAbove(path).filter((folder) => isOpen(folder) && mounts.some((one) => one.path === folder)),
    events: [],
  }));
}

/**
 * Puts each lost mount back, until `ended`. Throws if it cannot, or if a script may have made use of the moment
 * between. The caller must then end the sandbox.
 */
export async function keepGuards(sandbox: number, guards: Guard[], keeper: Keeper, ended: AbortSignal): Promise<void> {
  let wake = (): void => undefined;
  let hasNews = false;
  const watchAll = (): FSWatcher[] =>
    [...new Set(guards.flatMap(({ path }) => foldersAbove(path)))].flatMap((folder) => {
      const notice = (event: string, name: string | null): void => {
        const changed = join(folder, name ?? "");
        for (const { path, events } of guards.filter((guard) => isWithin(guard.path, changed))) {
          if (path === changed) events.push(event);
          hasNews = true;
          wake();
        }
      };
      try {
        return watch(folder, notice).on("error", () => undefined);
      } catch {
        // It is gone, or the person has no watches left. The next look finds what was lost.
        return [];
      }
    });
  let watchers = watchAll();
  let inside: Inside | undefined;
  let scripts: number[] = [];
  ended.addEventListener("abort", () => wake());
  try {
    while (!ended.aborted) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, !inside ? SETTLE_MS : hasNews ? 0 : LOOK_MS).unref();
      });
      hasNews = false;
      inside ??= insideOf(sandbox);
      if (!inside) continue;
      const lost = await restore(inside, guards, keeper);
      // For the kernel's last news of that moment.
      if (lost.length > 0) await pause(SETTLE_MS);
      const earlier = scripts;
      const { depth, first } = inside;
      scripts = processesUnder(first).flatMap(({ pid, pids, id }) =>
        pids.length >= depth && keeper.isScript(id) ? pid : [],
      );
      // One event is the replacement itself, which nothing inside could have made.
      const doubtful = lost.find(
        (guard) =>
          guard.isOpen &&
          earlier.length + scripts.length > 0 &&
          (guard.events.length !== 1 || isHeld(guard, scripts, first)),
      );
      if (doubtful)
        throw new Error(
          `${doubtful.path} was replaced from outside, and a running script may have changed it too. Check that file.`,
        );
      if (lost.length > 0) {
        const stale = watchers;
        watchers = watchAll();
        for (const watcher of stale) watcher.close();
      }
      const mounted = mountedIn(inside);
      for (const guard of guards) if (lost.includes(guard) || mounted?.has(guard.path)) guard.events.length = 0;
    }
  } finally {
    for (const watcher of watchers) watcher.close();
  }
}

/** `frame` is a process of the frame's user. `first` is the first in the command's namespace, which lies `depth` deep. */
type Inside = { frame: number; first: number; depth: number };

function insideOf(sandbox: number): Inside | undefined {
  const processes = processesUnder(sandbox);
  const [, first] = processes.filter(({ pids }) => pids.at(-1) === 1);
  const frame = first && processes.find(({ pid }) => differs("user", pid, process.pid));
  return first && frame && { frame: frame.pid, first: first.pid, depth: first.pids.length };
}

const linkAt = (path: string): string | undefined => unlessMissing(() => readlinkSync(path));
/** Whether a process that is still there has another namespace of this kind than `other` has. */
const differs = (kind: string, pid: number, other: number): boolean =>
  ![undefined, linkAt(`/proc/${other}/ns/${kind}`)].includes(linkAt(`/proc/${pid}/ns/${kind}`));

/** Undefined once the sandbox has ended. */
function mountedIn({ first }: Inside): Set<string> | undefined {
  try {
    return new Set(mountsIn(readFileSync(`/proc/${first}/mountinfo`, "utf8")).map(({ path }) => path));
  } catch (error) {
    if (/^E(?:NOENT|INVAL|SRCH)$/.test((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** Gives the guards that were lost. It takes rounds, since git may replace a file several times in a row. */
async function restore(inside: Inside, guards: Guard[], { fill }: Keeper): Promise<Guard[]> {
  const enter = [`--user=/proc/${inside.frame}/ns/user`, `--mount=/proc/${inside.first}/ns/mnt`];
  // The system's own programs come first, since the path may name a folder that the agent can write.
  const env = { ...process.env, PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
  const mount = (...words: string[]): Promise<unknown> =>
    promisify(execFile)("nsenter", [...enter, "--preserve-credentials", "mount", "-n", "-i", ...words], { env });
  const all = new Set<Guard>();
  let failure: unknown;
  for (let round = 0; ; round++) {
    const mounted = mountedIn(inside);
    if (!mounted) return [...all, ...guards.filter(({ events }) => events.includes("rename"))];
    const lost = guards.filter(
      ({ path, pins, isHidden }) =>
        ![path, ...pins].every((one) => mounted.has(one)) && (!isHidden || existsSync(path)),
    );
    if (lost.length === 0) return [...all];
    if (round === MAX_ROUNDS)
      throw new Error(`${lost[0]?.path ?? ""} was replaced, and cannot be guarded again. ${messageOf(failure ?? "")}`);
    for (const guard of lost) {
      const { path, isFolder, isHidden, pins } = guard;
      all.add(guard);
      try {
        if (!existsSync(path)) await pause(SETTLE_MS).then(() => isHidden || fill(isFolder ? `${path}/` : path));
        // `rm -r` takes the folder a moment after the file, so the table is read anew.
        for (const folder of pins) if (!mountedIn(inside)?.has(folder)) await mount("--rbind", folder, folder);
        if (isHidden && isFolder) await mount("-t", "tmpfs", "tmpfs", path);
        else await mount("--bind", "-o", "ro,nosuid,nodev", isHidden ? "/dev/null" : path, path);
      } catch (error) {
        failure = error;
      }
    }
  }
}

/** Whether a script kept a way to the file that the new mount does not close. */
function isHeld({ path, isFolder }: Guard, scripts: number[], first: number): boolean {
  const holds = (pid: number): boolean => {
    try {
      const files = readdirSync(`/proc/${pid}/fd`).flatMap((name) => linkAt(`/proc/${pid}/fd/${name}`) ?? []);
      return files.some((file) => isWithin(file, path)) || differs("mnt", pid, first);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== "ENOENT";
    }
  };
  return (!isFolder && (statSync(path, { throwIfNoEntry: false })?.nlink ?? 1) > 1) || scripts.some(holds);
}
