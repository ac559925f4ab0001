import { appendFileSync, chmodSync, constants, copyFileSync, existsSync, linkSync, mkdirSync } from "node:fs";
import { readdirSync, readFileSync, readlinkSync, realpathSync, renameSync, symlinkSync, type Stats } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { DAY_MS } from "@/lib/base/time";
import { unlessMissing } from "@/server/gateway/links";
import { digest } from "./folder";
import { tryGit } from "./git";
import { REPOSITORIES, type CopyStore } from "./store";
import { inGitFolder, tipsOf, type Tip } from "./tips";
import { bytesOf, FOLDER, isKind, pathFrom } from "./version";
import { childrenOf, folderStampOf, isRecent, stampOf, statOf } from "./walk";

// Copies of `.git`. Git never changes an object's file, so a hard link keeps it. The other files are few and small.

/** Of what has to be copied, and not linked. */
const MAX_BYTES = 1024 * 1024 * 1024;
const MAX_FILES = 200_000;
const OBJECT = /(?:^|\/)objects\/(?:(?:[\da-f]{2}\/){1,2}[\da-f]{38,}|pack\/\w+-[\da-f]{40,}\.\w+)$/;
const PASSING = /\.lock$|(?:^|\/)(?:gc\.pid|objects\/(?:\w+\/)?\.?tmp[_-][^/]*)$/;
/** Whenever one of these matters, the index or a folder of refs changes too. So they need no look of their own. */
const IMPLIED = /(?:^|\/)(?:objects\/[\da-f]{2}(?:\/|$)|logs\/|rr-cache\/)|\.sample$/;
export const LATEST = "latest-repositories";

/** Names one state of a git folder. */
export type KeptFolder = { folder: string; state: string };

export type FolderState = {
  /** Differs if the repository has been made anew. */
  identity: string;
  /** Absent if git finds it damaged. */
  tips?: Tip[];
  /** Absent if it is too large to keep, or cannot be read. Each other file has a link's target or its copy's name. */
  contents?: { objects: string[]; others: Record<string, { mode: number; copy?: string; link?: string }> };
};

/** While all `stamps` hold, the state does. */
export type Latest = KeptFolder & { time: number; stamps: Record<string, string> };

/** Where in the store all states of a git folder lie. Its objects lie there as they do in the folder. */
export const placeOf = (folder: string): string => `${REPOSITORIES}/${digest(folder)}`;

export const readState = (store: CopyStore, { folder, state }: KeptFolder): FolderState | undefined =>
  store.read(`${placeOf(folder)}/states/${state}`) as FolderState | undefined;

/** A repository's git folder, and where in that its own index lies, which for a worktree is further down. */
export function gitFolderOf(repository: string): { folder: string; own: string } {
  const named = (folder: string, file: string): string =>
    realpathSync.native(resolve(folder, readFileSync(file, "utf8").replace(/^gitdir: |[\r\n]+$/g, "")));
  const entry = realpathSync.native(join(repository, ".git"));
  const own = statOf(entry)?.isFile() ? named(repository, entry) : entry;
  const folder = existsSync(join(own, "commondir")) ? named(own, join(own, "commondir")) : own;
  return { folder, own: relative(folder, own) };
}

/** Keeps the folder as it is now, unless it is gone. If nothing has changed, that takes a few looks and no program. */
export async function keepGitFolder(store: CopyStore, folder: string, deadline: number): Promise<string | undefined> {
  const name = `${LATEST}/${digest(folder)}`;
  const latest = store.read(name) as Latest | undefined;
  // Every `git status` changes the folder's own stamp with a lock, so that goes by the names in it.
  const names = childrenOf(folder).flatMap(({ path }) => (PASSING.test(path) ? [] : basename(path)));
  const listed = names.sort().join("/");
  const holds = ([path, stamp]: [string, string]): boolean =>
    (path ? stampOf(statOf(`${folder}/${path}`)) : listed) === stamp;
  if (latest && Date.now() - latest.time < DAY_MS && Object.entries(latest.stamps).every(holds)) return latest.state;
  const top = statOf(folder);
  if (!top?.isDirectory()) return undefined;

  // The stamps come first and the objects last, so what git adds meanwhile is either kept or seen next time.
  const before = list(folder, false);
  const [tips, index] = await Promise.all([
    tipsOf(folder, deadline),
    tryGit([...inGitFolder(folder), "ls-files", "--unmerged"], { deadline }),
  ]);
  const earlier = latest && readState(store, latest)?.contents;
  const contents = keepContents(store, folder, new Set(earlier?.objects), deadline);
  const identity = folderStampOf(statOf(join(folder, "objects")) ?? top);
  const found: FolderState = { identity, tips: index.code === 128 ? undefined : tips, contents };

  const left = new Set(contents?.objects);
  // Earlier changes may count on what git has since pruned.
  if (latest && earlier?.objects.some((one) => !left.has(one)))
    store.write(`${name}.${latest.state}`, { ...latest, time: Date.now(), stamps: {} });
  const state = digest(`${process.pid} ${process.hrtime.bigint()} ${Date.now()}`);
  store.noteWritten(store.write(`${placeOf(folder)}/states/${state}`, found));
  const stamps = before.others
    .filter(([path, stats]) => !IMPLIED.test(path) && (stats.isDirectory() || !/(?:^|\/)refs\//.test(path)))
    .map(([path, stats]): [string, string] => [path, isRecent(stats) ? "recent" : stampOf(stats)]);
  store.write(name, { folder, state, time: Date.now(), stamps: Object.fromEntries([["", listed], ...stamps]) });
  return state;
}

type Listing = { objects: string[]; others: [string, Stats][]; isWhole: boolean };

function list(folder: string, withObjects: boolean): Listing {
  const listing: Listing = { objects: [], others: [], isWhole: true };
  const folders = [""];
  for (const below of folders) {
    try {
      for (const child of unlessMissing(() => readdirSync(bytesOf(`${folder}/${below}`), "latin1")) ?? []) {
        const path = below + pathFrom(child);
        if (OBJECT.test(path)) listing.objects.push(path);
        else if (!PASSING.test(path) && (withObjects || !IMPLIED.test(path))) {
          const stats = statOf(`${folder}/${path}`);
          if (stats) listing.others.push([path, stats]);
          if (stats?.isDirectory()) folders.push(`${path}/`);
        }
      }
    } catch (error) {
      if (!isForbidden(error)) throw error;
      listing.isWhole = false;
    }
    if (listing.objects.length + listing.others.length > MAX_FILES) return { ...listing, isWhole: false };
  }
  return listing;
}

const isForbidden = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EACCES";

/** What is kept stays if time runs out, so a large first copy gets further each time. */
function keepContents(store: CopyStore, folder: string, known: Set<string>, deadline: number): FolderState["contents"] {
  const { objects, others, isWhole } = list(folder, true);
  const place = join(store.folder, placeOf(folder));
  let bytes = others.reduce((sum, [, stats]) => sum + (stats.isFile() ? stats.size : 0), 0);
  if (!isWhole || bytes > MAX_BYTES) return undefined;
  const made = new Set<string>();
  const keep = (path: string, name: string, mayLink: boolean): boolean => {
    const [from, to] = [bytesOf(`${folder}/${path}`), `${place}/${name}`];
    if (existsSync(bytesOf(to))) return true;
    if (Date.now() > deadline) throw new Error("it took too long");
    if (!made.has(dirname(to))) mkdirSync(bytesOf(dirname(to)), { recursive: true, mode: 0o700 });
    made.add(dirname(to));
    if (mayLink) return isLinked(from, bytesOf(to));
    const draft = store.draft();
    // Git may have removed it meanwhile.
    const isCopied = unlessMissing(() => {
      copyFileSync(from, draft, constants.COPYFILE_FICLONE);
      store.noteWritten(statOf(draft)?.size ?? 0);
      renameSync(draft, bytesOf(to));
      return true;
    });
    return isCopied ?? false;
  };
  try {
    const unlinked = objects.filter((path) => !known.has(path) && !keep(path, path, true));
    if (unlinked.length > 0) for (const path of objects) bytes += statOf(`${folder}/${path}`)?.size ?? 0;
    if (bytes > MAX_BYTES) return undefined;
    const gone = new Set(unlinked.filter((path) => !keep(path, path, false)));
    const kept: NonNullable<FolderState["contents"]>["others"] = {};
    for (const [path, stats] of others) {
      const { mode } = stats;
      if (stats.isDirectory()) kept[path] = { mode };
      else if (stats.isSymbolicLink())
        kept[path] = { mode, link: pathFrom(readlinkSync(bytesOf(`${folder}/${path}`), "latin1")) };
      else if (stats.isFile()) {
        const copy = `files/${stampOf(stats).replaceAll(" ", "-")}${isRecent(stats) ? `-${Date.now()}` : ""}`;
        if (keep(path, copy, false)) kept[path] = { mode, copy };
      }
    }
    return { objects: objects.filter((path) => !gone.has(path)), others: kept };
  } catch (error) {
    if (isForbidden(error)) return undefined;
    throw error;
  }
}

/** No link reaches another file system. */
function isLinked(from: Buffer, to: Buffer): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EEXIST";
  }
}

/** Makes `target` what the folder was. With `borrows`, it reads the objects where they are kept, and is only to be read. */
export function rebuild(store: CopyStore, kept: KeptFolder, target: string, borrows = false): void {
  const { contents } = readState(store, kept) ?? {};
  if (!contents) throw new Error("no copy of it was kept");
  const place = join(store.folder, placeOf(kept.folder));
  mkdirSync(target, { recursive: true });
  for (const [path, version] of Object.entries(contents.others)) {
    const to = bytesOf(`${target}/${path}`);
    if (isKind(version, FOLDER)) mkdirSync(to, { mode: version.mode | 0o700 });
    else if (version.link !== undefined) symlinkSync(bytesOf(version.link), to);
    else {
      copyFileSync(`${place}/${version.copy ?? ""}`, to);
      chmodSync(to, version.mode & 0o7777);
    }
  }
  if (borrows) {
    mkdirSync(join(target, "objects/info"), { recursive: true });
    appendFileSync(join(target, "objects/info/alternates"), `\n${join(place, "objects")}\n`);
    return;
  }
  for (const path of contents.objects) {
    const [from, to] = [bytesOf(`${place}/${path}`), bytesOf(`${target}/${path}`)];
    if (!isLinked(from, to)) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  }
}
