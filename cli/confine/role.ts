import { existsSync, lstatSync, mkdirSync, type Dirent } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { isWithin, resolvePath } from "@/lib/base/path";
import type { RoleLimits } from "@/lib/client/views/runs";
import { matchesTarget, resolve } from "@/lib/policy/directive";
import type { Directive, Value } from "@/lib/schema/origin";
import { entriesOf } from "@/server/gateway/guarded";

// A role speaks in patterns, and a sandbox needs the paths that they match now.

/** `permitted` are the places that a permit names outright. */
type RolePaths = { writable: string[]; fixed: string[]; hidden: string[]; permitted: string[] };

const NOT_ENTERED = /^(?:\.git|node_modules)$/;
/** Unlike a host or a command. It tells only whether a missing path is worth making. */
const LIKE_A_PATH = /^(?:[.~/]|[^./\s:]+\/)\S*$/;

const valueAt = (key: string): Value => ({ kind: "path", key });
const fromHome = (pattern: string): string => pattern.replace(/^~(?=\/|$)/, () => homedir());
const isFolder = (path: string): boolean => existsSync(path) && lstatSync(path).isDirectory();
const childrenOf = (path: string): string[] => entriesOf(path).map(({ name }) => join(path, name));

export function rolePathsOf({ scope, reading, writing }: RoleLimits, workspace: string): RolePaths {
  // Patterns for hosts and commands are searched for too, so each folder is read only once.
  const listings = new Map<string, Dirent[]>();
  function listingOf(folder: string): Dirent[] {
    const entries = listings.get(folder) ?? entriesOf(folder);
    listings.set(folder, entries);
    return entries;
  }
  /** The one place that a pattern stands for, if it has no star but a last one. A folder ends in a slash. */
  function placeOf(pattern: string): string | undefined {
    const bare = fromHome(pattern).replace(/\/\*+$/, "/");
    return bare.includes("*") ? undefined : join(resolvePath(bare, workspace), bare.endsWith("/") ? "/" : "");
  }
  function matchesOf(pattern: string): string[] {
    const place = placeOf(pattern);
    if (place !== undefined) return existsSync(place) ? [resolvePath(place, null)] : [];
    const wanted = fromHome(pattern);
    const search = (path: string, enters: boolean): string[] => {
      if (matchesTarget(wanted, valueAt(path), workspace)) return [path];
      return (enters ? listingOf(path) : []).flatMap((entry) =>
        search(join(path, entry.name), entry.isDirectory() && !NOT_ENTERED.test(entry.name)),
      );
    };
    return search(resolvePath(dirname(wanted.replace(/\*.*/s, "*")), workspace), true).filter((path) =>
      existsSync(path),
    );
  }
  const missing = (patterns: string[]): string[] =>
    patterns.flatMap((one) => (LIKE_A_PATH.test(one) && placeOf(one)) || []).filter((path) => !existsSync(path));
  const targetsOf = (directives: Directive[], stance: Directive["effect"]): string[] =>
    directives.flatMap(({ effect, target }) => (effect === stance ? target : []));

  function forbidden(given: Directive[]): string[] {
    const directives = given.map((directive) => ({ ...directive, target: fromHome(directive.target) }));
    const places = [...targetsOf(directives, "forbid").flatMap(matchesOf), ...missing(targetsOf(given, "forbid"))];
    const exceptions = places.length > 0 ? targetsOf(directives, "permit").flatMap(matchesOf) : [];
    const isForbidden = (path: string): boolean =>
      resolve(directives, "*", valueAt(resolvePath(path, null)), workspace)?.effect === "forbid";
    const settle = (path: string): string[] => {
      if (isFolder(path) && exceptions.some((one) => one !== path && isWithin(one, path) && !isForbidden(one)))
        return childrenOf(path).flatMap(settle);
      return isForbidden(path) ? [path] : [];
    };
    return places.flatMap(settle);
  }

  // Nothing could make such a folder from inside, where its parent cannot be written.
  for (const path of missing(scope ?? []))
    if (path.endsWith("/") && isWithin(path, workspace)) mkdirSync(path, { recursive: true });
  const isWhole = scope?.some((pattern) => matchesTarget(fromHome(pattern), valueAt(workspace), workspace)) ?? true;
  return {
    writable: isWhole ? [workspace] : (scope ?? []).flatMap(matchesOf),
    fixed: forbidden(writing),
    hidden: forbidden(reading).filter((path) => existsSync(path)),
    permitted: targetsOf(reading, "permit").flatMap((one) => (placeOf(one) === undefined ? [] : matchesOf(one))),
  };
}
