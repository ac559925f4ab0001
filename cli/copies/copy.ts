import { readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { GENERATED } from "@/lib/analysis/files/path-kinds";
import { isWithin } from "@/lib/base/path";
import { repositoryOf } from "@/server/gateway/repository";
import { unlessMissing } from "@/server/gateway/links";
import { digest } from "./folder";
import { GitRefusal } from "./git";
import { gitFolderOf, keepGitFolder, type KeptFolder } from "./git-folder";
import { inexactIn, inexactInLarge, MAX_TRACKED } from "./inexact";
import { ignoredAmong, survey, type Survey } from "./repository";
import type { CopyStore } from "./store";
import { bytesOf, FOLDER, isSame, pathFrom, type Version } from "./version";
import { childrenOf, countFiles, folderStampOf, isRecent, stampOf, statOf, walk } from "./walk";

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
  /** By each of those repositories: its git folder, and where in that its own index lies. */
  repositories?: Record<string, KeptFolder & { own: string }>;
  /** What only an index holds. */
  staged?: Record<string, Version>;
  /** Folders with nothing in them. */
  empty?: string[];
};

/** By a root whose repository is gone: the options that make git ask a copy of that instead. */
export type StandIns = Map<string, { repository: string; where: string[] }>;

/** A copy, with what git said while it was made. */
export type FreshCopy = Copy & { surveys: Survey[] };

/** By path: the stamp and the id of what was last copied. */
type Stamps = Record<string, [stamp: string, id: string]>;

/** Copies what git could not bring back. `earlier` are files to look at again, whatever has become of them. */
export async function makeCopy(
  store: CopyStore,
  extent: Extent,
  deadline: number,
  earlier?: Copy,
  standIns: StandIns = new Map(),
): Promise<FreshCopy> {
  const copier = new Copier(store, deadline, standIns);
  for (const root of [...extent.roots, ...standIns.keys()]) await copier.addRoot(root);
  const inexact = earlier ? [] : await copier.addInexact();
  await copier.addNamed(extent, earlier === undefined);
  const repositories = earlier ? {} : await copier.addRepositories();
  for (const [path, version] of Object.entries(earlier?.files ?? {})) copier.addAgain(path, version);
  await copier.keep(extent.roots.length > 0 ? `stamps/${digest(extent.roots.join("\0"))}` : undefined);
  copier.markSaved([...extent.paths, ...inexact]);
  const { files, heads, staged, empty, surveys } = copier;
  return { files: Object.fromEntries(files), heads, repositories, staged, empty, surveys };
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
  readonly staged: Record<string, Version> = {};
  readonly surveys: Survey[] = [];
  readonly empty: string[] = [];
  private count = 0;
  /** Changed so lately that another change could leave the same stamp. */
  private readonly recent = new Set<string>();

  constructor(
    private readonly store: CopyStore,
    private readonly deadline: number,
    private readonly standIns: StandIns,
  ) {}

  async addRoot(root: string): Promise<void> {
    if (root in this.heads) return;
    const { repository = repositoryOf(root), where } = this.standIns.get(root) ?? {};
    const asked = repository === undefined ? undefined : await this.ask(repository, [root], true, where);
    if (!asked || asked.untracked.some((path) => isWithin(root, path)))
      return this.addUntracked(childrenOf(root).map(({ path }) => path));
    this.surveys.push(asked);
    this.heads[root] = { repository: asked.repository, head: asked.head };
    for (const [path, version] of asked.staged) this.staged[path] = version;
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
      const found = walk(path, this.store.folder, this.standIns);
      for (const [file, stats] of found.files) this.add(file, stats);
      for (const folder of found.generated) this.skip(folder, "generated");
      for (const root of found.repositories) await this.addRoot(root);
      this.empty.push(...found.empty);
      doubtful.push(...found.doubtful);
    }
    const { where } = [...this.standIns.values()].find((one) => one.repository === repository) ?? {};
    const ignored =
      repository === undefined ? undefined : await ignoredAmong(repository, doubtful, this.deadline, false, where);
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

  /** Adds the committed files that git would not bring back as they are. */
  async addInexact(): Promise<string[]> {
    const added: string[] = [];
    let room = MAX_TRACKED;
    for (const [root, head] of Object.entries(this.heads)) {
      const asked = this.surveys.find((one) => one.repository === head.repository && one.tracks(root));
      if (!asked) continue;
      const clean = asked.tracked(room)?.filter(([path]) => !asked.suspects.has(path));
      room -= clean?.length ?? 0;
      const found = clean
        ? await inexactIn(head.repository, clean, this.deadline)
        : await inexactInLarge(this.store, root, asked, this.deadline);
      const wanted = found?.wanted ?? [];
      for (const path of wanted) this.add(path, statOf(path));
      head.filtered = found?.filtered;
      added.push(...wanted);
    }
    return added;
  }

  async addRepositories(): Promise<Copy["repositories"]> {
    const kept: Copy["repositories"] = {};
    for (const [root, { repository }] of Object.entries(this.heads)) {
      const { folder, own } = gitFolderOf(repository);
      const state = await keepGitFolder(this.store, folder, this.deadline);
      if (state) kept[repository] = { folder, own, state };
      // In a worktree or a submodule, this is a file that says where the rest is.
      const entry = join(repository, ".git");
      if (root === repository && entry !== folder) this.add(entry, statOf(entry));
    }
    return kept;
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
  private ask(repository: string, paths: string[], isWhole: boolean, where?: string[]): Promise<Survey | undefined> {
    return survey(repository, paths, isWhole, this.deadline, where).catch((error: unknown) => {
      if (error instanceof GitRefusal) return undefined;
      throw error;
    });
  }

  private skip(path: string, skipped: Version["skipped"]): void {
    const stats = statOf(path);
    const size = skipped === "ignored" && stats?.isDirectory() ? countFiles(path) : undefined;
    const version = stats?.isFile()
      ? versionOf(path, stats)
      : { mode: FOLDER, size, stamp: stats && folderStampOf(stats) };
    this.files.set(path, { ...version, skipped });
  }

  /** Sockets, pipes and devices hold nothing to copy. */
  private add(path: string, stats: Stats | undefined): void {
    const isKept = stats?.isFile() === true || stats?.isSymbolicLink() === true;
    if (isKept && !this.files.get(path)) this.count++;
    this.files.set(path, stats && isKept ? versionOf(path, stats) : null);
    if (stats && isRecent(stats)) this.recent.add(path);
    if (this.count > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} files that git does not hold`);
  }
}

function versionOf(path: string, stats: Stats): Version {
  const { mode, size } = stats;
  const stamp = stampOf(stats);
  return stats.isFile()
    ? { mode, size, stamp }
    : { mode, stamp, link: pathFrom(readlinkSync(bytesOf(path), "latin1")) };
}
