// Paths as text. The core cannot ask a file system, so links are followed by whoever supplies the facts.

const WINDOWS = /^([A-Za-z]:[\\/]|\\\\)/;
const MAX_FOLDERS = 64;
const TEMPORARY = ["/tmp", "/var/tmp", "/private/tmp", "/private/var/folders", "/var/folders"];

/** `~` is kept as a root of its own: whose home it means is not known here. */
export function isAbsolute(path: string): boolean {
  return /^[/~]/.test(path) || WINDOWS.test(path);
}

/** Makes a path absolute where `cwd` is known, and removes `.`, `..` and doubled separators. */
export function resolvePath(path: string, cwd: string | null): string {
  const joined = isAbsolute(path) || cwd === null ? path : `${cwd}/${path}`;
  const [first = "", ...rest] = joined.split(WINDOWS.test(joined) ? /[\\/]/ : "/");
  const root = isAbsolute(joined) ? first : null;
  const steps: string[] = [];
  for (const step of root === null ? [first, ...rest] : rest) {
    if (step === "" || step === ".") continue;
    if (step !== "..") steps.push(step);
    else if (steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (root !== "") steps.push(step);
  }
  if (root === null) return steps.join("/") || ".";
  return [root, ...steps].join("/") || "/";
}

/** Both are resolved paths. A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return path === folder || (path.startsWith(prefix) && !climbs(path.slice(prefix.length)));
}

export function climbs(relative: string): boolean {
  return relative === ".." || relative.startsWith("../");
}

export function isTemporary(path: string): boolean {
  return TEMPORARY.some((folder) => path !== folder && isWithin(path, folder));
}

export const baseName = (path: string): string => path.replace(/\/$/, "").split("/").at(-1) ?? "";

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const steps = path.split("/").slice(0, -1).slice(0, MAX_FOLDERS);
  return steps.map((_, index) => steps.slice(0, steps.length - index).join("/")).filter(Boolean);
}
