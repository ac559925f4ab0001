import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { getNodeValue, parseTree, type ParseError } from "jsonc-parser";
import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import { UsageError } from "../command";
import { fileError, readBytes, readText } from "../files/read";
import { outputPath, saveProjectFile } from "../files/save";
import { editJson, LENIENT, Source } from "./edit-json";

const MAX_BYTES = 4 * 1024 * 1024;

export type Settings = JsonObject & { hooks?: Record<string, Json> };
export type SettingsFile = {
  path: string;
  exists: boolean;
  settings: Settings;
  text: string;
  newline: string;
  hasComments: boolean;
  hasTrailingCommas: boolean;
};

/** Takes comments and trailing commas. Throws for a file that could not be written back without loss. */
export async function readSettings(path: string): Promise<SettingsFile> {
  const exists = existsSync(path);
  const saved = exists ? await readText(path, MAX_BYTES) : "";
  // A file may be empty, or hold nothing but comments.
  const isBlank = faultIn(saved, { allowEmptyContent: true }) === undefined && !parseTree(saved);
  const text = isBlank ? `${saved.trimEnd()}\n{}\n`.trimStart() : saved;
  const fault = faultIn(text, LENIENT);
  if (fault) {
    const line = text.slice(0, fault.offset).split("\n").length;
    throw new UsageError(`${path} is not valid JSON at line ${line}, so it was left as it is.`);
  }
  const tree = parseTree(text, [], LENIENT);
  const settings: unknown = tree && getNodeValue(tree);
  if (!isJsonObject(settings) || !(settings.hooks === undefined || isJsonObject(settings.hooks))) {
    throw new UsageError(`${path} was left as it is: the file and its "hooks" must each be an object.`);
  }
  const newline = exists && (await readBytes(path, MAX_BYTES)).includes("\r\n") ? "\r\n" : "\n";
  const [hasComments, hasTrailingCommas] = [new Source(text).comments.length > 0, faultIn(text, {}) !== undefined];
  return { path, exists, settings, text, newline, hasComments, hasTrailingCommas };
}

function faultIn(text: string, options: object): ParseError | undefined {
  const faults: ParseError[] = [];
  parseTree(text, faults, options);
  return faults[0];
}

export async function writeSettings({ path, text, newline }: SettingsFile, settings: Settings): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    throw fileError("write", path, error);
  });
  await saveProjectFile(Buffer.from(editJson(text, settings).replaceAll("\n", newline)), await outputPath(path));
}
