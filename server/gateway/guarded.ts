import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, type Dirent } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { baseOf, isEnvFile, type Guarded } from "@/lib/base/guarded";
import { foldersAbove, isWithin, resolvePath } from "@/lib/base/path";
import { HOME_STORES, homeOf } from "@/lib/base/secret-paths";
import { pathsReadBy, type PathRead } from "@/lib/policy/paths-read";
import type { Action } from "@/lib/schema/action";
import { isBackup, MAY_BE_BACKUP } from "./backups";
import type { PathUse } from "./facts";
import { expandHome } from "./workspace";

// Where the gate's own folders and stored credentials really lie, and by which links a call would get to them.

/** `home` is `COUNTERSIGN_HOME`. `data` is where the server says that its data folder is, perhaps on another machine. */
type Surroundings = { home: string; data?: string; cwd: string; workspace: string[] };

/** Any two of these show a data folder. */
const DATA_FILES = ["first-owner.txt", "signing-key.pem", "checkpoint.txt", "database.lock"];
const OWN_NAMES = /^(?:(?:signing-)?key\b.*|first-owner\.txt|checkpoint\.txt|database|hooks|copies|server(?:\.\w+)?)$/;
const MOVED_STORES = `AWS_SHARED_CREDENTIALS_FILE AZURE_CONFIG_DIR CLOUDSDK_CONFIG DOCKER_CONFIG GH_CONFIG_DIR GNUPGHOME
  GOOGLE_APPLICATION_CREDENTIALS KUBECONFIG NETRC PASSWORD_STORE_DIR PGPASSFILE`.split(/\s+/);
/** The variables that move a folder in which a store lies. */
const MOVED_FOLDERS = {
  ".config": "XDG_CONFIG_HOME",
  ".local/share": "XDG_DATA_HOME",
  ".cargo": "CARGO_HOME",
  ".claude": "CLAUDE_CONFIG_DIR",
  ".codex": "CODEX_HOME",
};
const NOT_ENTERED = /^(?:\.git|node_modules)$/;
/** For one call, nearest first. */
const MAX_ENTRIES = 5000;
/** Each question to git takes a process. A later file counts as one that git does not ignore. */
const MAX_ASKED = 20;
const GIT_MS = 2000;

/** The tool runs as the same user, so what cannot be reached from here is out of its reach too. */
function unlessUnreachable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (/^E(?:NOENT|NOTDIR|ISDIR|ACCES|PERM|LOOP|NAMETOOLONG)$/.test((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  }
}

const realOf = (path: string): string | undefined =>
  existsSync(path) ? unlessUnreachable(() => realpathSync.native(path)) : undefined;
export const entriesOf = (folder: string): Dirent[] =>
  unlessUnreachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
const isDataFolder = (folder: string): boolean =>
  DATA_FILES.filter((name) => existsSync(join(folder, name))).length > 1;

/** For a tool that is no shell. `named` are the paths that its pack lists. */
export function readsOf(action: Action, named: readonly PathUse[]): PathRead[] {
  return [...named.map(({ path }) => ({ path, whole: false })), ...pathsReadBy(action)];
}

/** The guarded places that a call comes near, under each spelling by which it does. `text` is its arguments. */
export function guardedNear(reads: readonly PathRead[], text: string, around: Surroundings): Guarded[] | undefined {
  const { cwd, workspace } = around;
  /** Where each path leads, by its spelling. */
  const ways = new Map<string, string>();
  const entered = new Set<string>();
  for (const { path, whole } of reads) {
    const base = expandHome(baseOf(path));
    // Not `resolve`, which would fold a `..` before the links ahead of it are followed.
    const at = isAbsolute(base) ? base : `${cwd}/${base}`;
    const spelling = resolvePath(baseOf(path), cwd);
    ways.set(spelling, realOf(at) ?? resolvePath(at, cwd));
    if (whole) entered.add(spelling);
  }
  const above = new Set([...ways.values()].flatMap((real) => [real, ...foldersAbove(real)]));
  const { links, dataFolders, backups, envFiles } = lookBelow(
    [...entered].map((spelling) => [spelling, ways.get(spelling) ?? spelling]),
  );
  const namedBackups = [...ways.values()].filter((real) => isBackup(real, false));
  const places = [
    ...gatePlaces([...[...above].filter(isDataFolder), ...dataFolders], around),
    ...[...new Set([...namedBackups, ...backups])].map((path) => filePlace(path, "gate")),
    ...(ways.size > 0 ? credentialPlaces(workspace) : []),
    ...envFiles
      .filter((path) => !workspace.some((root) => isWithin(path, root)))
      .map((path, at): Guarded => (at < MAX_ASKED ? filePlace(path, "credentials") : { path, holds: "credentials" })),
  ];

  const near = new Map<string, Guarded>();
  const home = realOf(homedir()) ?? homedir();
  for (const place of places) {
    const add = (path: string, more?: Partial<Guarded>): unknown => near.set(path, { ...place, path, ...more });
    const fromHome = isWithin(place.path, home) && `~${place.path.slice(home.length)}`;
    if (fromHome && text.includes(fromHome)) add(fromHome);
    // A variable from an earlier call may lead anywhere.
    if (place.holds === "gate" && /\$\{?[A-Za-z]/.test(text)) add(place.path);
    if (text.includes(place.path) || workspace.some((root) => isWithin(place.path, root))) add(place.path);
    for (const [spelling, real] of [...ways, ...links]) {
      if (!isWithin(real, place.path) && !isWithin(place.path, real)) continue;
      add(place.path);
      const below = isWithin(real, place.path) ? "" : place.path.slice(real.length);
      // Git adds a link, and not what lies behind it.
      if (spelling !== real) add(resolvePath(`./${below}`, spelling), links.has(spelling) ? { outOfGit: true } : {});
    }
  }
  return near.size > 0 ? [...near.values()] : undefined;
}

/** A file, and whether git ignores it. Outside a repository, a search heeds no `.gitignore`. */
function filePlace(path: string, holds: Guarded["holds"]): Guarded {
  // The agent may have written the repository's settings, and fsmonitor would run a program of its choice.
  const asked = ["-c", "core.fsmonitor=false", "-C", dirname(path), "check-ignore", "-q", path];
  const { status } = spawnSync("git", asked, { timeout: GIT_MS });
  return { path, holds, ...(status === 0 && { outOfGit: true }) };
}

export const backupsBelow = (folder: string): string[] => lookBelow([[folder, folder]]).backups;

type Below = { links: Map<string, string>; dataFolders: string[]; backups: string[]; envFiles: string[] };

/** What lies in the folders that are read whole. */
function lookBelow(folders: [spelling: string, real: string][]): Below {
  const below: Below = { links: new Map(), dataFolders: [], backups: [], envFiles: [] };
  const { links, dataFolders, backups, envFiles } = below;
  const [seen, tops] = [new Set<string>(), folders.map(([, real]) => real)];
  let left = MAX_ENTRIES;
  for (const [spelling, real] of folders) {
    if (left <= 0) break;
    const entries = seen.has(real) ? [] : entriesOf(real);
    seen.add(real);
    left -= entries.length;
    if (entries.some(({ name }) => DATA_FILES.includes(name)) && isDataFolder(real)) dataFolders.push(real);
    const suspects = entries.flatMap(({ name }) =>
      tops.includes(real) || MAY_BE_BACKUP.test(name) ? join(real, name) : [],
    );
    backups.push(...suspects.filter((path) => isBackup(path, true)));
    for (const entry of entries) {
      if (entry.isFile() && isEnvFile(entry.name)) envFiles.push(join(real, entry.name));
      if (!entry.isSymbolicLink() && (!entry.isDirectory() || NOT_ENTERED.test(entry.name))) continue;
      const [named, at] = [join(spelling, entry.name), join(real, entry.name)];
      const target = entry.isSymbolicLink() ? realOf(at) : undefined;
      if (target !== undefined) links.set(named, target);
      folders.push([named, target ?? at]);
    }
  }
  return below;
}

function gatePlaces(found: string[], { home, data, cwd, workspace }: Surroundings): Guarded[] {
  const { COUNTERSIGN_HOME, COUNTERSIGN_DATA } = process.env;
  const userHome = realOf(homedir()) ?? homedir();
  const usual = [userHome, cwd, ...workspace].map((folder) => join(folder, ".countersign"));
  const told = [data, COUNTERSIGN_DATA].filter((folder) => folder && isAbsolute(folder) && isDataFolder(folder));
  const folders = [home, COUNTERSIGN_HOME, ...usual, ...told, ...found].flatMap((one) => (one && realOf(one)) ?? []);
  return [...new Set(folders)].filter(Boolean).flatMap((folder): Guarded[] => {
    const ignores = unlessUnreachable(() => readFileSync(join(folder, ".gitignore"), "utf8"))?.trim() === "*";
    // Where a person's own files share the folder, only the gate's are guarded.
    const isShared = [userHome, ...workspace].some((root) => isWithin(root, folder));
    const paths = isShared
      ? entriesOf(folder).flatMap(({ name }) => (OWN_NAMES.test(name) ? join(folder, name) : []))
      : [folder];
    return paths.map((path) => ({ path, holds: "gate", ...(ignores && { outOfGit: true }) }));
  });
}

export function credentialPlaces(workspace: string[]): Guarded[] {
  const { env } = process;
  const home = realOf(homedir()) ?? homedir();
  const usual = HOME_STORES.map((store) => join(home, store));
  const moved = [
    ...MOVED_STORES.flatMap((name) => env[name]?.split(delimiter) ?? []),
    ...Object.entries(MOVED_FOLDERS).flatMap(([folder, name]) =>
      HOME_STORES.flatMap((store) =>
        env[name] && store.startsWith(`${folder}/`) ? join(env[name], store.slice(folder.length)) : [],
      ),
    ),
  ];
  // The analysis knows a home folder by its name, and this shows it one that has another.
  const sign = homeOf(home) === home ? [] : [join(home, ".ssh")];
  const stores = [...usual, ...moved].flatMap((path) =>
    isAbsolute(path) && !path.endsWith("/.countersign") ? (realOf(path) ?? []) : [],
  );
  // What a project keeps for itself is its own to read.
  const isProjects = (path: string): boolean => workspace.some((root) => isWithin(path, root) && !isWithin(home, root));
  return [...new Set([...sign, ...stores])]
    .filter((path) => !isProjects(path) && !workspace.some((root) => isWithin(root, path)))
    .map((path) => ({ path, holds: "credentials" }));
}
