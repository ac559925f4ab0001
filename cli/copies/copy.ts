import { readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { GENERATED } from "@/lib/analysis/files/path-kinds";
import { isWithin } from "@/lib/base/path";
import { repositoryOf } from "@/server/gateway/repository";
import { unlessMissing } from "@/server/gateway/links";
import { digest } from "./folder";
import { GitRefusal } from "./git";
import { inexactIn, MAX_TRACKED } from "./inexact";
import { ignoredAmong, survey, type Survey } from "./repository";
import type { CopyStore } from "./store";
import { bytesOf, FOLDER, isSame, pathFrom, type Version } from "./version";
import { childrenOf, folderStampOf, statOf, walk } from "./walk";

const MAX_FILE_BYTES = 100 * 1024 * 1024;
const MAX_COPY_BYTES = 1024 * 1024 * 1024;
const MAX_FILES = 50_000;

/** `roots`: folders whose whole unsaved state is wanted. `paths`: files that are wanted whatever git has. */
export type Extent = { roots: string[]; paths: string[] };

/** Files at one moment. Null is a file that is not there. Any other under a root is as in its repository's head. */
export type Copy = {
  files: Record<string, Version | null>;
  /** By each folder that git was asked about as a whole. With `filtered`, all but those files lay there as stored. */
  heads: Record<string, { repository: string; head: string; filtered?: string[] }>;
};

/** A copy, with what git said while it was made. */
export type FreshCopy = Copy & { surveys: Survey[] };

/** By path: the stamp and the id of what was last copied. */
type Stamps = Record<string, [stamp: string, id: string]>;

/** Copies what git could not bring back. `earlier` are files to look at again, whatever has become of them. */
export async function makeCopy(store: CopyStore, extent: Extent, deadline: number, earlier?: Copy): Promise<FreshCopy> {
  const copier = new Copier(store, deadline);
  for (const root of extent.roots) await copier.addRoot(root);
  const inexact = earlier ? [] : await copier.addInexact(extent.roots);
  await copier.addNamed(extent, earlier === undefined);
  for (const [path, version] of Object.entries(earlier?.files ?? {})) copier.addAgain(path, version);
  await copier.keep(extent.roots.length > 0 ? `stamps/${digest(extent.roots.join("\0"))}` : undefined);
  copier.markSaved([...extent.paths, ...inexact]);
  return { files: Object.fromEntries(copier.files), heads: copier.heads, surveys: copier.surveys };
}

/** The innermost repository around a path has the say. */
export function surveyOf({ surveys }: Pick<FreshCopy, "surveys">, path: string): Survey | undefined {
  const around = surveys.filter(({ repository }) => isWithin(path, repository));
  return around.sort((one, other) => other.repository.length - one.repository.length)[0];
}

/** False if a link stands among the folders above, so that the path leads somewhere else. */
export function liesInPlace(path: string): boolean {
  const folder = dirname(path);
  const real = unlessMissing(() => realpathSync.native(bytesOf(folder), "buffer"));
  return real ? real.equals(bytesOf(folder)) : !statOf(folder)?.isSymbolicLink() && liesInPlace(folder);
}

class Copier {
  readonly files = new Map<string, Version | null>();
  readonly heads: Copy["heads"] = {};
  readonly surveys: Survey[] = [];
  /** Changed so lately that another change could leave the same stamp. */
  private readonly recent = new Set<string>();

  constructor(
    private readonly store: CopyStore,
    private readonly deadline: number,
  ) {}

  async addRoot(root: string): Promise<void> {
    const repository = repositoryOf(root);
    const asked = repository === undefined ? undefined : await this.ask(repository, [root], true);
    if (!asked || asked.untracked.some((path) => isWithin(root, path)))
      return this.addUntracked(childrenOf(root).map(({ path }) => path));
    this.surveys.push(asked);
    this.heads[root] = { repository: asked.repository, head: asked.head };
    for (const [path, { state }] of asked.suspects) {
      const stats = state === "gone" ? undefined : statOf(path);
      // A sparse checkout leaves most files out.
      if (state === "unwatched" && !stats) continue;
      this.add(path, stats);
      // Git does not list a folder that has taken the place of a file.
      if (!stats?.isFile() && statOf(path)?.isDirectory()) asked.untracked.push(path);
    }
    await this.addUntracked(asked.untracked, repository);
    for (const path of asked.submodules) if (repositoryOf(path) === path) await this.addRoot(path);
  }

  /** With no repository, only a name can say that a folder is generated. */
  private async addUntracked(paths: string[], repository?: string, isSmallOnly = false): Promise<void> {
    const doubtful: string[] = [];
    for (const path of paths) {
      if (Date.now() > this.deadline) throw new Error("it took too long");
      const found = walk(path, this.store.folder);
      for (const [file, stats] of found.files) this.add(file, stats);
      for (const folder of found.generated) this.skip(folder, "generated");
      for (const root of found.repositories) await this.addRoot(root);
      doubtful.push(...found.doubtful);
    }
    const ignored = repository === undefined ? undefined : await ignoredAmong(repository, doubtful, this.deadline);
    const inner = doubtful.flatMap((path) => {
      const stats = statOf(path);
      const isGenerated = stats?.isDirectory() === true && GENERATED.test(`/${basename(path)}`);
      if (ignored?.has(path) ?? (isGenerated || isSmallOnly)) this.skip(path, isGenerated ? "generated" : "ignored");
      else if (stats?.isDirectory()) return childrenOf(path).map((child) => child.path);
      else this.add(path, stats);
      return [];
    });
    if (inner.length > 0) await this.addUntracked(inner, repository);
  }

  async addNamed({ roots, paths }: Extent, asksGit: boolean): Promise<void> {
    const unasked = new Map<string, string[]>();
    for (const path of paths) {
      const stats = liesInPlace(path) ? statOf(path) : undefined;
      const isCovered = roots.some((root) => isWithin(path, root));
      if (!stats?.isDirectory()) this.add(path, stats);
      else if (!isCovered) await this.addUntracked([path], undefined, true);
      const repository = stats && asksGit && !isCovered ? repositoryOf(dirname(path)) : undefined;
      if (repository !== undefined) unasked.set(repository, [...(unasked.get(repository) ?? []), path]);
    }
    for (const [repository, inside] of unasked) {
      const asked = await this.ask(repository, inside, false);
      if (asked) this.surveys.push(asked);
    }
  }

  /** Adds the committed files that git would not bring back as they are. An inner repository goes with its folder. */
  async addInexact(roots: string[]): Promise<string[]> {
    const added: string[] = [];
    let room = MAX_TRACKED;
    for (const [root, head] of Object.entries(this.heads)) {
      const asked = this.surveys.find((one) => one.repository === head.repository && one.tracks(root));
      const clean = asked?.tracked(room)?.filter(([path]) => !asked.suspects.has(path));
      if (!clean) continue;
      room -= clean.length;
      const { wanted, filtered } = await inexactIn(head.repository, clean, !roots.includes(root), this.deadline);
      for (const path of wanted) this.add(path, statOf(path));
      head.filtered = filtered;
      added.push(...wanted);
    }
    return added;
  }

  addAgain(path: string, earlier: Version | null): void {
    const present = this.files.get(path);
    if (present !== undefined && (!present?.skipped || earlier?.skipped)) return;
    const stats = liesInPlace(path) ? statOf(path) : undefined;
    if (earlier?.skipped && stats) this.skip(path, earlier.skipped);
    else this.add(path, stats);
  }

  /** Stores the contents. Progress is noted even on failure, so that a large first copy gets further each time. */
  async keep(stampsFile: string | undefined): Promise<void> {
    const known = ((stampsFile && this.store.read(stampsFile)) ?? {}) as Stamps;
    const wanted = [...this.files].flatMap(([path, version]) =>
      version && version.link === undefined && !version.skipped ? [{ path, version, size: version.size ?? 0 }] : [],
    );
    let total = 0;
    const missing = wanted
      .sort((one, other) => one.size - other.size)
      .filter(({ path, version, size }) => {
        if (size > MAX_FILE_BYTES || (total += size) > MAX_COPY_BYTES) return false;
        const [stamp, id] = known[path] ?? [];
        if (stamp === version.stamp) version.id = id;
        return version.id === undefined;
      });
    try {
      await this.store.put(missing, this.deadline, (path, id) => Object.assign(this.files.get(path) ?? {}, { id }));
    } finally {
      const stamps = wanted.flatMap(({ path, version: { stamp, id } }) =>
        id && !this.recent.has(path) ? [[path, [stamp, id]]] : [],
      );
      if (stampsFile && (missing.length > 0 || stamps.length !== Object.keys(known).length))
        this.store.write(stampsFile, Object.fromEntries(stamps));
    }
  }

  /** Notes which of the files are as they were committed. Only a named or inexact one is there without git's doubting it. */
  markSaved(named: string[]): void {
    for (const path of new Set([...named, ...this.surveys.flatMap(({ suspects }) => [...suspects.keys()])])) {
      const [version, asked] = [this.files.get(path), surveyOf(this, path)];
      const suspect = asked?.suspects.get(path);
      if (version && (suspect ? isSame(suspect.committed, version) : asked?.tracks(path))) version.saved = true;
    }
  }

  /** A repository that git will not open, being broken or another user's, can bring nothing back. */
  private ask(repository: string, paths: string[], isWhole: boolean): Promise<Survey | undefined> {
    return survey(repository, paths, isWhole, this.deadline).catch((error: unknown) => {
      if (error instanceof GitRefusal) return undefined;
      throw error;
    });
  }

  private skip(path: string, skipped: Version["skipped"]): void {
    const stats = statOf(path);
    const version = stats?.isFile() ? versionOf(path, stats) : { mode: FOLDER, stamp: stats && folderStampOf(stats) };
    this.files.set(path, { ...version, skipped });
  }

  /** Sockets, pipes and devices hold nothing to copy. */
  private add(path: string, stats: Stats | undefined): void {
    const isKept = stats?.isFile() === true || stats?.isSymbolicLink() === true;
    this.files.set(path, stats && isKept ? versionOf(path, stats) : null);
    // Some file systems keep whole seconds, and the others a tick of the kernel's clock.
    if (stats && Date.now() - stats.ctimeMs < (stats.ctimeMs % 1000 === 0 ? 2000 : 20)) this.recent.add(path);
    if (this.files.size > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files that git does not hold`);
  }
}

function versionOf(path: string, stats: Stats): Version {
  const { mode, size, ino, mtimeMs, ctimeMs } = stats;
  const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  return stats.isFile()
    ? { mode, size, stamp }
    : { mode, stamp, link: pathFrom(readlinkSync(bytesOf(path), "latin1")) };
}
