import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { own, type JsonObject } from "@/lib/base/json";
import type { PathUse } from "./facts";
import { unlessMissing } from "./links";
import { expandHome } from "./workspace";

export type PathArgument = { arg: string; changes: boolean };

/**
 * Rewrites each path argument so that it can mean one file only. The result is what is judged and what the upstream
 * gets, so no difference in how the two read `~`, `..` or a relative path can come between them.
 */
export function pinPaths(
  given: JsonObject,
  pathArguments: PathArgument[],
  cwd: string,
): { args: JsonObject; paths: PathUse[] } {
  const args = new Map(Object.entries(given));
  const paths: PathUse[] = [];
  for (const { arg, changes } of pathArguments) {
    const value = own(given, arg);
    if (value === undefined || value === null) continue;
    const pinned: string[] = [];
    for (const path of Array.isArray(value) ? value : [value]) {
      if (typeof path !== "string") throw new Error(`The argument "${arg}" must be a path or a list of paths.`);
      pinned.push(pin(path, cwd));
    }
    args.set(arg, Array.isArray(value) ? pinned : (pinned[0] ?? null));
    paths.push(...pinned.map((path) => ({ path, changes })));
  }
  return { args: Object.fromEntries(args), paths };
}

function pin(path: string, cwd: string): string {
  const absolute = resolve(cwd, expandHome(path));
  const fault = faultOf(path, absolute);
  if (fault) throw new Error(`The path ${JSON.stringify(path)} ${fault}.`);
  return spellAsOnDisk(absolute);
}

function faultOf(path: string, absolute: string): string | undefined {
  if (path.includes("\0") || !path.isWellFormed()) return "holds a character that no file name can";
  // Some servers strip these and some do not.
  if (/^[\s"']/.test(path) || /[\s"']$/.test(absolute)) return "begins or ends with a space or a quotation mark";
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(path)) return "is a URL, and a plain path is needed";
  if (process.platform !== "win32" && /^[a-z]:([\\/]|$)/i.test(path)) return "names a Windows drive, and none is here";
  return undefined;
}

/** The filesystem server takes a missing name to mean an existing one that Unicode deems the same, as é and e + ◌́. */
function spellAsOnDisk(path: string): string {
  if (dirname(path) === path || unlessMissing(() => lstatSync(path))) return path;
  const folder = spellAsOnDisk(dirname(path));
  const name = basename(path);
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  const alike = names.includes(name) ? [name] : names.filter((other) => other.normalize() === name.normalize());
  if (alike.length > 1) throw new Error(`${JSON.stringify(name)} could mean ${alike.length} files in ${folder}.`);
  return join(folder, alike[0] ?? name);
}
