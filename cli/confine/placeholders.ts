import { spawn } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname, join } from "node:path";
import { isWithin } from "@/lib/base/path";
import { pause } from "@/lib/base/time";
import { tryLock } from "@/server/database/lock";
import { unlessMissing } from "@/server/gateway/links";
import { digest, namesIn } from "../copies/folder";
import { tryGit } from "../copies/git";
import { homeFolder } from "../settings";

// Linux can guard only a path that exists. The library's own placeholders are devices, which clients and git cannot
// read, and it removes them while another sandbox may still rest on them.

const RETRY_MS = 50;

/** `files` are those in the workspace. `fill` makes one more, and `release` is `releasePlaces` for this sandbox. */
export type Placeholders = { files: string[]; fill: (path: string) => void; release(): Promise<void> };

const folderOf = (workspace: string): string => join(homeFolder(), "sandboxes", digest(workspace));
const git = (workspace: string, ...words: string[]): ReturnType<typeof tryGit> =>
  tryGit(["--literal-pathspecs", "-c", "core.hooksPath=/dev/null", "-C", workspace, ...words]);

async function alone(folder: string, work: () => Promise<void>): Promise<void> {
  let unlock;
  while (!(unlock = tryLock(join(folder, "turn")))) await pause(RETRY_MS);
  try {
    await work();
  } finally {
    unlock();
  }
}

/**
 * Fills each path that is missing. One that ends in a slash is a folder. Those outside the workspace stay.
 * Git is told that the `hidden` files which it tracks are unchanged, or a commit would delete them.
 */
export async function holdPlaces(
  root: string,
  workspace: string,
  paths: string[],
  hidden: string[],
): Promise<Placeholders> {
  const folder = folderOf(workspace);
  const list = join(folder, "made");
  function fill(path: string): void {
    if (existsSync(path)) return;
    fill(`${dirname(path)}/`);
    if (isWithin(path, workspace)) appendFileSync(list, `${path}\0`);
    if (path.endsWith("/")) mkdirSync(path);
    else writeFileSync(path, blankOf(path), { flag: "wx" });
  }

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const leave = tryLock(join(folder, `live.${process.pid}`));
  // It outlives this process, to clear up should that be killed.
  const tidy = spawn(
    "/bin/sh",
    ["-c", 'read -r _ || exec "$@"', "sh", process.execPath, join(root, "dist", "tidy.js"), workspace],
    {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    },
  );
  await alone(folder, async () => {
    paths.forEach(fill);
    const listed = hidden.length > 0 ? String((await git(workspace, "ls-files", "-vz", "--", ...hidden)).output) : "";
    const tracked = listed.split("\0").flatMap((line) => (line.startsWith("H ") ? line.slice(2) : []));
    if (tracked.length === 0) return;
    appendFileSync(join(folder, "assumed"), `${tracked.join("\0")}\0`);
    const { failure } = await git(workspace, "update-index", "--assume-unchanged", "--", ...tracked);
    if (failure) throw new Error(`Git could not set aside the files that the role forbids. ${failure}`);
  }).catch((error: unknown) => {
    leave?.();
    tidy.stdin.end();
    throw error;
  });
  async function release(): Promise<void> {
    leave?.();
    await releasePlaces(workspace);
    tidy.stdin.on("error", () => undefined).end("done\n");
  }
  return { files: namesOn(list).filter((path) => !path.endsWith("/") && isBlank(path)), fill, release };
}

/** Removes the placeholders and git's marks, unless a sandbox is still at work there. */
export function releasePlaces(workspace: string): Promise<void> {
  const folder = folderOf(workspace);
  const isOver = (name: string): boolean => {
    const unlock = tryLock(join(folder, name));
    unlock?.();
    return unlock !== undefined;
  };
  return alone(folder, async () => {
    const runs = namesIn(folder).filter((name) => /^live\.\d+$/.test(name));
    if (!runs.every(isOver)) return;
    for (const path of namesOn(join(folder, "made")).reverse())
      if (isBlank(path)) (path.endsWith("/") ? rmdirSync : rmSync)(path);
    // Git marks none if one of them has left the index.
    const assumed = namesOn(join(folder, "assumed"));
    const listed = assumed.length > 0 ? String((await git(workspace, "ls-files", "-z", "--", ...assumed)).output) : "";
    const marked = listed.split("\0").filter(Boolean);
    // The list stays for the next sandbox if git fails, as it does while its index is locked.
    if (marked.length > 0 && (await git(workspace, "update-index", "--no-assume-unchanged", "--", ...marked)).failure)
      return;
    for (const name of ["made", "assumed", ...runs]) rmSync(join(folder, name), { recursive: true, force: true });
  });
}

const namesOn = (list: string): string[] =>
  (unlessMissing(() => readFileSync(list, "utf8")) ?? "").split("\0").filter(Boolean);

const blankOf = (path: string): string =>
  /\/\.?mcp(?:-config)?\.json$/.test(path) ? '{"mcpServers":{}}\n' : extname(path) === ".json" ? "{}\n" : "";

function isBlank(path: string): boolean {
  const stats = unlessMissing(() => statSync(path));
  if (path.endsWith("/")) return stats !== undefined && namesIn(path).length === 0;
  return stats?.isFile() === true && readFileSync(path, "utf8") === blankOf(path);
}
