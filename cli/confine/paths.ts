import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "@/lib/base/path";
import type { RoleLimits } from "@/lib/client/views/runs";
import { backupsBelow } from "@/server/gateway/guarded";
import { UsageError } from "../command";
import { tryGit } from "../copies/git";
import type { ClientName } from "../hook/clients";
import { dataFolder, homeFolder } from "../settings";
import { ownPathsOf, settingsIn } from "./clients";
import { storesOf } from "./credentials";
import { fewEnough, neighboursSecrets } from "./neighbours";
import { rolePathsOf } from "./role";

/** All else can be read and not written. `fixed` and `hidden` win over `writable`. */
export type Paths = {
  writable: string[];
  fixed: string[];
  hidden: string[];
  /** Where credentials lie, or may be put later. */
  stores: string[];
  /** Files whose changes stay in the sandbox. */
  copied: string[];
};

type Setting = {
  root: string;
  workspace: string;
  temporary: string;
  client?: ClientName;
  gateData?: string;
  role: RoleLimits;
};

/** The library guards these in every workspace. They are named here so that they get our placeholders. */
const ALWAYS_FIXED = [
  ...".gitconfig .gitmodules .bashrc .bash_profile .zshrc .zprofile .profile .ripgreprc .mcp.json".split(" "),
  ...".vscode/ .idea/ .claude/commands/ .claude/agents/".split(" "),
];
const GATE_FILES = ["signing-key.pem", "database.lock"];

export const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));

export async function pathsOf({ root, workspace, temporary, client, gateData, role }: Setting): Promise<Paths> {
  const home = real(homedir());
  if (isWithin(home, workspace))
    throw new UsageError(`${workspace} holds your home folder, so all of that could be written. Start in a project.`);
  const own = client ? ownPathsOf(client) : { folders: [], files: [] };
  const homes = [homeFolder(), join(homedir(), ".countersign")];
  // Only what exists can be hidden or opened, and a key may be made while the agent runs.
  for (const folder of [...homes, ...own.folders]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  // A gate on another machine names a folder that is something else here.
  const gate = gateData && GATE_FILES.some((name) => existsSync(join(gateData, name))) ? [gateData] : [];
  const granted = rolePathsOf(role, workspace);
  const repository = await repositoryOf(workspace);
  const permitted = granted.permitted.map(real);
  const isWithheld = (store: string): boolean => !permitted.includes(store);
  const stores = storesOf(workspace, client).map(real).filter(isWithheld);
  const trees = [workspace, ...repository.trees];
  const needed = [...[...trees, temporary, root, process.execPath].map(real), home, ...permitted];
  const neighbours = fewEnough(neighboursSecrets(trees, home).filter(isWithheld), needed);
  const hidden = [
    ...homes,
    ...gate,
    dataFolder(undefined),
    join(workspace, ".countersign"),
    ...[workspace, homedir()].flatMap(backupsBelow),
    ...stores.filter((store) => existsSync(store)),
    ...neighbours,
    ...granted.hidden,
  ];
  // A scope only narrows, even through a link.
  const project = granted.writable.filter((path) => isWithin(real(path), workspace));
  // `run` starts the hook outside the sandbox, so the agent must not change its code.
  const code = [process.execPath, join(root, "bin/"), join(root, "dist/")];
  const paths = {
    writable: [...project, temporary, ...own.folders, ...repository.writable].map(real),
    fixed: [
      ...settingsIn(workspace),
      ...ALWAYS_FIXED.map((name) => join(workspace, name)),
      ...code,
      ...repository.fixed,
      ...granted.fixed,
    ].map(orFileAbove),
    hidden: [...new Set(hidden.map(real))],
    stores,
    copied: own.files.filter((path) => existsSync(path)).map(real),
  };

  const inside = paths.hidden.find((folder) => isWithin(workspace, folder));
  if (inside)
    throw new UsageError(`${inside} holds keys, the gate's data or what the role forbids, and cannot be a workspace.`);
  // The sandbox would take such a path for a pattern, and leave it unguarded. A pattern can hide a neighbour's file.
  const odd = [...paths.writable, ...paths.fixed, ...paths.hidden, ...paths.copied].find(
    (path) => /[*?[\]]/.test(path) && !neighbours.includes(path),
  );
  if (odd) throw new UsageError(`The sandbox cannot guard ${odd}, since that has one of * ? [ ] in it. Rename it.`);
  return paths;
}

/** Where a file has the name of a guarded folder, keeping that file keeps the folder from being made. */
function orFileAbove(path: string): string {
  let nearest = resolve(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  return statSync(nearest).isDirectory() ? path : nearest;
}

/** The fixed paths that the agent could create. A folder that is fixed as a whole stands for all that is in it. */
export function creatable({ writable, fixed }: Paths): string[] {
  const isCovered = (path: string): boolean =>
    fixed.some((other) => other !== path && other.endsWith("/") && path.startsWith(other));
  return fixed.filter((path) => writable.some((folder) => isWithin(real(path), folder)) && !isCovered(path));
}

/** A commit writes to the repository, which lies elsewhere for a worktree or a subfolder. `trees` are the project's. */
async function repositoryOf(workspace: string): Promise<Pick<Paths, "writable" | "fixed"> & { trees: string[] }> {
  const ask = async (...words: string[]): Promise<string[]> => {
    const { output, failure } = await tryGit(["-c", "core.quotePath=false", "-C", workspace, ...words]);
    return failure ? [] : String(output).trimEnd().split("\n");
  };
  const [top = "", own, common] = await ask(
    ...["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"],
  ).catch(() => []);
  // An earlier run could have left a `.git` file that points at some other repository.
  if (!own || !common || !(await ask("worktree", "list", "--porcelain")).includes(`worktree ${top}`))
    return { writable: [], fixed: [], trees: [] };
  const link = join(top, ".git");
  const links = statSync(link).isFile() ? [link, join(own, "commondir")] : [];
  const trees = basename(common) === ".git" ? [top, dirname(common)] : [top];
  return { writable: [common], fixed: [join(common, "hooks/"), join(common, "config"), ...links], trees };
}
