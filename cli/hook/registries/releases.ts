import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { idOfDeclared, idOfInstall, packageName, type Install } from "@/lib/analysis/effects/predicted";
import type { Installer } from "@/lib/analysis/shell/shell";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { MAX_DECLARED } from "@/lib/base/limits";
import type { Release } from "@/lib/schema/release";
import { advisoriesOnNpm } from "@/server/vetting/npm";
import { findRelease, newAllowance, whatSettles } from "@/server/vetting/vet";
import { Machine, textAt } from "./machine";
import { nodeSource } from "./node";
import { isRedirected, isSettingsFile } from "./project";
import { pythonSource } from "./python";

// The hook looks up what a command would install, since only this machine knows its registries and may sign in there.

type Wanted = {
  installs: (Install & Installer)[];
  /** Where all that `package.json` declares is installed. */
  manifests: Installer[];
  /** The paths that the command changes. */
  written: string[];
};

const MANAGERS: Record<string, string> = { npx: "npm", pnpx: "pnpm", bunx: "bun", pipx: "pip", uvx: "uv" };

/** By the keys that the analysis gives to packages. One that could not be looked up is left out. */
export function lookUpReleases(
  { installs, manifests, written }: Wanted,
  workspace: readonly string[],
  env = process.env,
): Promise<Record<string, Release>> {
  const allowance = newAllowance();
  const machine = new Machine(env, env.HOME ?? homedir(), workspace, allowance.signal);
  const declared = written.some((path) => basename(path) === "package.json") ? [] : manifests.flatMap(newlyDeclared);
  const wanted = [...installs.map((install) => ({ ...install, id: idOfInstall(install) })), ...declared];

  async function lookUp({ registry, spec, program, folder }: Install & Installer): Promise<Release> {
    const [manager, name] = [MANAGERS[program] ?? program, packageName(spec)];
    if (folder === undefined || written.some((path) => isSettingsFile(manager, basename(path))))
      throw new Error("The command changes where it installs from.");
    const source = await (registry === "npm" ? nodeSource(machine, manager, name) : pythonSource(machine, manager));
    if (isRedirected(manager, name, source, nearestFolder(folder), machine.home))
      throw new Error("The project names another registry.");
    const signedIn = { ...allowance, authorization: source.authorization };
    const found = await findRelease(source.base, { registry, spec }, signedIn);
    const advisories = registry === "npm" ? await advisoriesOnNpm(source.base, found, signedIn) : found.advisories;
    return {
      version: found.version,
      published: found.published,
      advisories: advisories ?? [],
      ageOnly: advisories ? undefined : true,
    };
  }

  // One key stands for every place where a package is installed, so each of them must have the same release.
  return whatSettles(
    allowance,
    [...new Set(wanted.map(({ id }) => id))].map(async (id): Promise<[string, Release]> => {
      const releases = await Promise.all(wanted.filter((one) => one.id === id).map(lookUp));
      if (new Set(releases.map((one) => JSON.stringify(one))).size > 1) throw new Error("The registries differ.");
      return [id, releases[0] as Release];
    }),
  );
}

/** The command may make its folder first. */
const nearestFolder = (path: string): string => (existsSync(path) ? path : nearestFolder(dirname(path)));

/** What `package.json` asks for and is not installed. */
function newlyDeclared({ program, folder }: Installer): (Install & Installer & { id: string })[] {
  if (folder === undefined) return [];
  try {
    const manifest = JSON.parse(textAt(join(folder, "package.json"))) as JsonObject;
    const lists = Object.entries(manifest).flatMap(([key, list]) =>
      /ependencies$/.test(key) && isJsonObject(list) ? Object.entries(list) : [],
    );
    const fresh = lists.flatMap(([name, range]) =>
      typeof range === "string" && !existsSync(join(folder, "node_modules", name)) ? [{ name, range }] : [],
    );
    if (fresh.length > MAX_DECLARED) return [];
    return fresh.map(({ name, range }) => {
      return { registry: "npm", spec: `${name}@${range}`, program, folder, id: idOfDeclared(name) };
    });
  } catch {
    // With no manifest to read, nothing is vouched for.
    return [];
  }
}
