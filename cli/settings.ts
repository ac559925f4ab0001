import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "@/lib/base/errors";
import type { Storage } from "@/server/ithz/backup/format";
import { VARIABLES, type VariableName } from "@/server/settings/variables";
import { UsageError } from "./command";

/** An environment variable. An empty one counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function parsedSetting<T>(name: VariableName, parse: (text: string) => T): T | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${name} is set to "${text}". ${messageOf(error)}`);
  }
}

/** For a setting that is on unless it is turned off. */
export function isOff(name: VariableName): boolean {
  return /^(?:off|no|false|0)$/i.test(setting(name)?.trim() ?? "");
}

export const withPages = (): boolean => !isOff("COUNTERSIGN_PAGES");

export function dataFolder(flag: string | undefined): string {
  return resolve(flag ?? setting("COUNTERSIGN_DATA") ?? VARIABLES.server.COUNTERSIGN_DATA.usual);
}

/** Where a server keeps its data, for the commands that work on it directly. */
export function storageOf(root: string, flag: string | undefined): Storage {
  return { url: setting("DATABASE_URL"), dataDir: dataFolder(flag), migrations: join(root, "drizzle") };
}

/** Holds the signing key, the hooks' keys and the local server. */
export function homeFolder(): string {
  return resolve(setting("COUNTERSIGN_HOME") ?? usualHomeFolder());
}

export const usualHomeFolder = (): string => join(homedir(), ".countersign");
