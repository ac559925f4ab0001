import { existsSync, type Stats } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { messageOf } from "@/lib/base/errors";
import { MAX_LOG_CHARS } from "@/lib/projects/agentteams/csv";
import { GRANTS_FILE } from "@/lib/projects/surfaces/approvals";
import { isDecisionsLog } from "@/lib/projects/surfaces/audit";
import type { AuditFinding } from "@/lib/projects/surfaces/finding";
import { readProject, type Project } from "@/lib/projects/surfaces/project";
import { UsageError } from "../command";
import { git } from "../copies/git";
import { fileError } from "./read";

export const MAX_SCAN_BYTES = 16 * 1024 * 1024;
const VENDORED = new Set(".git node_modules bower_components vendor third_party venv .venv site-packages".split(" "));
/** What a client loads whether or not Git tracks it, and the folders on the way there. */
const LOADED =
  /^(?:CLAUDE\.md$|\.(?:claude|github)(?:$|\/(?:CLAUDE\.md|copilot-instructions\.md)$|\/(?:agents|references)(?:$|\/)))/;

type Rules = { base: string; rules: Ignore }[];
type Folder = { path: string; rules: Rules; ignored: boolean };

type LoadedProject = Project & { root: string; skipped: AuditFinding[] };

export function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The files below `root` that git tracks, and the folders on the way to them. */
async function trackedPaths(root: string): Promise<Set<string>> {
  let top = root;
  while (!existsSync(join(top, ".git"))) {
    if (top === dirname(top)) return new Set();
    top = dirname(top);
  }
  const listed = await git(["-C", top, "--literal-pathspecs", "ls-files", "-z", "--", relative(top, root) || "."]);
  const depth = relative(top, root).split(sep).filter(Boolean).length;
  const files = String(listed)
    .split("\0")
    .map((file) => file.split("/").slice(depth));
  return new Set(files.flatMap((names) => names.map((_, index) => names.slice(0, index + 1).join("/"))));
}

/** Reads a project's files. `scan` is given each text file that is not vendored, nor ignored and untracked. */
export async function loadProject(given: string, scan?: (path: string, text: string) => void): Promise<LoadedProject> {
  const root = await realpath(given).catch((error: unknown) => {
    throw fileError("read", given, error);
  });
  if (!(await stat(root)).isDirectory()) throw new UsageError(`${given} is not a folder.`);
  const texts = new Map<string, string>();
  const skipped: AuditFinding[] = [];
  const seen = new Set([root]);

  const governs = (path: string): boolean =>
    (LOADED.test(path) && /(?:^\.\w+|\/[^./]+|\.md)$/i.test(path)) ||
    path === GRANTS_FILE ||
    path.endsWith(".agent.md") ||
    isDecisionsLog(path);
  const skip = (file: string, why: string): void =>
    void skipped.push({ rule: "unreadable", file, severity: governs(file) ? "error" : "warning", message: why });
  const failed = (path: string) => (error: unknown) => skip(path || ".", fileError("read", "it", error).message);
  const tracked = await (scan && trackedPaths(root))?.catch((error: unknown) => {
    skip(".", `Files that are tracked despite a .gitignore were not scanned: ${messageOf(error)}.`);
    return undefined;
  });

  async function visitFile(path: string, { size }: Stats, ignored: boolean): Promise<void> {
    const kept = /\.md$/i.test(path) || governs(path);
    const scanned = scan !== undefined && !ignored;
    if (!kept && !scanned) return;
    const limit = isDecisionsLog(path) ? MAX_LOG_CHARS : MAX_SCAN_BYTES;
    if (size > limit) {
      skip(path, `It is over the limit of ${limit / 2 ** 20} MiB, and was not read.`);
      return;
    }
    const bytes = await readFile(join(root, path));
    if (bytes.includes(0)) {
      if (kept) skip(path, "It is not UTF-8 text. Save it as UTF-8.");
      return;
    }
    const text = bytes.toString();
    if (kept) texts.set(path, text);
    if (scanned) scan(path, text);
  }

  async function visit(path: string, parent: Folder): Promise<void> {
    const real = await realpath(join(root, path));
    const stats = await stat(real);
    const ignored = parent.ignored || isIgnored(parent.rules, stats.isDirectory() ? `${path}/` : path);
    const isLeftOut = ignored && !tracked?.has(path);
    if (isLeftOut && !LOADED.test(path) && !governs(path)) return;
    if (!isInside(root, real)) {
      skip(path, "It is a link that leaves the project, and was not followed.");
      return;
    }
    if (stats.isFile()) return visitFile(path, stats, isLeftOut);
    if (!stats.isDirectory() || seen.has(real)) return;
    seen.add(real);
    await visitFolder({ path, rules: parent.rules, ignored });
  }

  async function visitFolder(folder: Folder): Promise<void> {
    const entries = await readdir(join(root, folder.path), { withFileTypes: true });
    const base = folder.path && `${folder.path}/`;
    const loaded = LOADED.test(folder.path);
    // A submodule or a worktree is another project.
    if (base && !loaded && entries.some(({ name }) => name === ".git")) return;
    const rules = [...folder.rules];
    if (entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) {
      const source = await readFile(join(root, base, ".gitignore"), "utf8");
      rules.push({ base, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(source) });
    }
    for (const name of entries.map((entry) => entry.name).sort()) {
      if (name === ".git" || (VENDORED.has(name) && !/\/agents(?:$|\/)/.test(loaded ? folder.path : ""))) continue;
      await visit(base + name, { ...folder, rules }).catch(unlessBug(failed(base + name)));
    }
  }

  await visitFolder({ path: "", rules: [], ignored: false }).catch((error: unknown) => {
    throw fileError("read", given, error);
  });
  return { ...readProject(texts, root.replaceAll(sep, "/")), root, skipped };
}

/** Only the system's refusals make a file unreadable. Any other error ends the command. */
function unlessBug(report: (error: unknown) => void): (error: NodeJS.ErrnoException) => void {
  return (error) => {
    if (error.errno === undefined) throw error;
    report(error);
  };
}

/** The nearest `.gitignore` that has something to say decides. */
function isIgnored(all: Rules, path: string): boolean {
  const answers = all.map(({ base, rules }) => rules.test(path.slice(base.length)));
  return answers.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
