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

/** `files` are those in the workspace. `release` removes them, once no other sandbox is at work there. */
export type Placeholders = { files: string[]; release(): Promise<void> };

/**
 * Fills each path that is missing. One that ends in a slash is a folder. Those outside the workspace stay.
 * Git is told that the `hidden` files which it tracks are unchanged, or a commit would delete them.
 */
export async function holdPlaces(workspace: string, paths: string[], hidden: string[]): Promise<Placeholders> {
  const folder = join(homeFolder(), "sandboxes", digest(workspace));
  const list = join(folder, "made");
  const made = (): string[] => namesOn(list);
  function make(path: string): void {
    if (existsSync(path)) return;
    make(`${dirname(path)}/`);
    if (isWithin(path, workspace)) appendFileSync(list, `${path}\0`);
    if (path.endsWith("/")) mkdirSync(path);
    else writeFileSync(path, blankOf(path), { flag: "wx" });
  }
  async function alone(work: () => Promise<void>): Promise<void> {
    let unlock;
    while (!(unlock = tryLock(join(folder, "turn")))) await pause(RETRY_MS);
    try {
      await work();
    } finally {
      unlock();
    }
  }

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const leave = tryLock(join(folder, `live.${process.pid}`));
  const assumed = join(folder, "assumed");
  const git = (...words: string[]): ReturnType<typeof tryGit> =>
    tryGit(["--literal-pathspecs", "-c", "core.hooksPath=/dev/null", "-C", workspace, ...words]);
  await alone(async () => {
    paths.forEach(make);
    const listed = hidden.length > 0 ? String((await git("ls-files", "-vz", "--", ...hidden)).output) : "";
    const tracked = listed.split("\0").flatMap((line) => (line.startsWith("H ") ? line.slice(2) : []));
    if (tracked.length === 0) return;
    appendFileSync(assumed, `${tracked.join("\0")}\0`);
    const { failure } = await git("update-index", "--assume-unchanged", "--", ...tracked);
    if (failure) throw new Error(`Git could not set aside the files that the role forbids. ${failure}`);
  });
  const isOver = (name: string): boolean => {
    const unlock = tryLock(join(folder, name));
    unlock?.();
    return unlock !== undefined;
  };
  const release = (): Promise<void> =>
    alone(async () => {
      leave?.();
      const runs = namesIn(folder).filter((name) => /^live\.\d+$/.test(name));
      if (!runs.every(isOver)) return;
      for (const path of made().reverse()) if (isBlank(path)) (path.endsWith("/") ? rmdirSync : rmSync)(path);
      if (existsSync(assumed)) await git("update-index", "--no-assume-unchanged", "--", ...namesOn(assumed));
      for (const name of ["made", "assumed", ...runs]) rmSync(join(folder, name), { recursive: true, force: true });
    });
  return { files: made().filter((path) => !path.endsWith("/") && isBlank(path)), release };
}

const namesOn = (list: string): string[] =>
  (unlessMissing(() => readFileSync(list, "utf8")) ?? "").split("\0").filter(Boolean);

const blankOf = (path: string): string =>
  path.endsWith("/.mcp.json") ? '{"mcpServers":{}}\n' : extname(path) === ".json" ? "{}\n" : "";

function isBlank(path: string): boolean {
  const stats = unlessMissing(() => statSync(path));
  if (path.endsWith("/")) return stats !== undefined && namesIn(path).length === 0;
  return stats?.isFile() === true && readFileSync(path, "utf8") === blankOf(path);
}
