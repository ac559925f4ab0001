import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse, type ParseError } from "jsonc-parser";
import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import { isWithin } from "@/lib/base/path";
import { readOwnFile } from "../files/read";
import { CLIENTS } from "../hook/clients";
import { realFolder } from "../hook/look";
import type { Place } from "./connection";
import { LENIENT } from "./edit-json";

/** A client's own file, which may have comments. One that is missing or broken sets nothing. */
export async function settingsIn(path: string): Promise<JsonObject> {
  const faults: ParseError[] = [];
  const value: unknown = parse((await readOwnFile(path)) ?? "", faults, LENIENT);
  return faults.length === 0 && isJsonObject(value) ? value : {};
}

const isUnder = (folder: Json): boolean => typeof folder === "string" && isWithin(process.cwd(), realFolder(folder));

async function copilotTrusts(): Promise<boolean> {
  const config = await settingsIn(join(process.env.COPILOT_HOME || join(homedir(), ".copilot"), "config.json"));
  return [config.trustedFolders ?? config.trusted_folders ?? []].flat().some(isUnder);
}

/** Of the entries that cover the folder, the longest decides. */
async function geminiTrusts(): Promise<boolean> {
  const own = join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");
  const { security } = await settingsIn(join(own, "settings.json"));
  if (isJsonObject(security) && isJsonObject(security.folderTrust) && security.folderTrust.enabled === false)
    return true;
  const levels = await settingsIn(process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(own, "trustedFolders.json"));
  const [, level] =
    Object.entries(levels)
      .sort(([one], [other]) => other.length - one.length)
      .find(([path, level]) => isUnder(level === "TRUST_PARENT" ? dirname(path) : path)) ?? [];
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}

/** Says so if the client would skip the hook here, by its own list of trusted folders. */
export async function whyNotTrusted({ client, settings }: Place): Promise<string | undefined> {
  const isUsers = settings === join(homedir(), CLIENTS[client].files.user);
  const advice = `${client} does not trust this folder, so it skips the hook here. Start it here and trust the folder for good`;
  if (client === "gemini" && !(await geminiTrusts())) return `${advice}.`;
  if (client === "copilot" && !isUsers && !(await copilotTrusts())) return `${advice}, or connect with --user.`;
  return undefined;
}
