import { createHash } from "node:crypto";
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
import { git } from "../../copies/git";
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

const GIT_MS = 2000;
const MAX_MEMBERS = 10;
const MANAGERS: Record<string, string> = { npx: "npm", pnpx: "pnpm", bunx: "bun", pipx: "pip", uvx: "uv" };

/** By the keys that the analysis gives to packages. One that could not be looked up is left out. */
export async function lookUpReleases(
  { installs, manifests, written }: Wanted,
  workspace: readonly string[],
  env = process.env,
): Promise<Record<string, Release>> {
  const allowance = newAllowance();
  const machine = new Machine(env, env.HOME ?? homedir(), workspace, allowance.signal);
  const isRewritten = written.some((path) => basename(path) === "package.json");
  const declared = isRewritten ? [] : (await Promise.all(manifests.map(declaredBelow))).flat();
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

type Declared = Install & Installer & { id: string };

/** In the folder's own `package.json`, and in those below it that are new or changed. */
async function declaredBelow({ program, folder }: Installer): Promise<Declared[]> {
  if (folder === undefined) return [];
  // Not `--modified`, for which git would run any filter that the repository's settings name.
  const words = ["-C", folder, "ls-files", "-zso", "--exclude-standard", "--", "*/package.json", ":!*node_modules/*"];
  const listed = await git(words, { deadline: Date.now() + GIT_MS }).then(String, () => "");
  const changed = [...listed.matchAll(/(?:\d+ (\w+) \d\t)?([^\0]+)\0/g)].flatMap(([, id, file = ""]) =>
    isBlob(join(folder, file), id) ? [] : file,
  );
  return ["package.json", ...changed.slice(0, MAX_MEMBERS)].flatMap((file) => newlyDeclared(program, folder, file));
}

function isBlob(path: string, id: string | undefined): boolean {
  try {
    const text = textAt(path);
    const hash = createHash(id?.length === 64 ? "sha256" : "sha1");
    return hash.update(`blob ${Buffer.byteLength(text)}\0${text}`).digest("hex") === id;
  } catch {
    return false;
  }
}

/** What a `package.json` asks for and is not installed. */
function newlyDeclared(program: string, folder: string, file: string): Declared[] {
  const isInstalled = (name: string): boolean =>
    [dirname(file), "."].some((at) => existsSync(join(folder, at, "node_modules", name)));
  try {
    const manifest = JSON.parse(textAt(join(folder, file))) as JsonObject;
    const lists = Object.entries(manifest).flatMap(([key, list]) =>
      /ependencies$/.test(key) && isJsonObject(list) ? Object.entries(list) : [],
    );
    const fresh = lists.flatMap(([name, range]) =>
      typeof range === "string" && !isInstalled(name) ? [{ name, range }] : [],
    );
    if (fresh.length > MAX_DECLARED) return [];
    return fresh.map(({ name, range }) => {
      return { registry: "npm", spec: `${name}@${range}`, program, folder, id: idOfDeclared(name, file) };
    });
  } catch {
    // With no manifest to read, nothing is vouched for.
    return [];
  }
}
