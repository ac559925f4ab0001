import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { isJsonObject, type Json, type JsonObject } from "@/lib/encoding/json";
import { UsageError } from "../command";
import { fileError, readText } from "../files";
import { destination, saveProjectFile } from "../save";

const MAX_BYTES = 4 * 1024 * 1024;

export type Settings = JsonObject & { hooks?: Record<string, Json> };
export type SettingsFile = { path: string; exists: boolean; settings: Settings; indent: string };

/** Throws for a file that could not be written back without loss. */
export async function readSettings(path: string): Promise<SettingsFile> {
  const exists = existsSync(path);
  const text = exists ? await readText(path, MAX_BYTES) : "";
  let settings: unknown;
  try {
    settings = text.trim() ? JSON.parse(text) : {};
  } catch {
    throw new UsageError(`${path} is not plain JSON, so it was left as it is. Mend it, or take out its comments.`);
  }
  if (!isJsonObject(settings) || !(settings.hooks === undefined || isJsonObject(settings.hooks))) {
    throw new UsageError(`${path} was left as it is: the file and its "hooks" must each be an object.`);
  }
  return { path, exists, settings, indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
}

export async function writeSettings({ path, indent }: SettingsFile, settings: Settings): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    throw fileError("write", path, error);
  });
  await saveProjectFile(Buffer.from(`${JSON.stringify(settings, null, indent)}\n`), await destination(path));
}
