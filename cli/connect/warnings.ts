import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CLIENTS } from "../hook/clients";
import type { Place } from "./connection";
import type { SettingsFile } from "./settings-file";

export function switchedOff({ path, settings }: Pick<SettingsFile, "path" | "settings">): string | undefined {
  const { enabled, disabled } = (settings.hooksConfig ?? {}) as { enabled?: unknown; disabled?: unknown };
  if ([disabled].flat().includes("countersign")) return `"hooksConfig.disabled" in ${path} switches the hook off.`;
  if (settings.disableAllHooks === true) return `"disableAllHooks" in ${path} switches the hook off.`;
  return enabled === false ? `"hooksConfig.enabled" in ${path} switches the hook off.` : undefined;
}

/**
 * Says so if a variable has moved the client's settings away from this file.
 * The hook is not written to the new place, since the coding pack guards settings only in their usual folders.
 */
export function whyNotRead({ client, settings }: Place): string | undefined {
  const { files, moved } = CLIENTS[client];
  const given = moved && process.env[moved.variable];
  if (!moved || !given || settings !== join(homedir(), files.user)) return undefined;
  if (resolve(given) === join(homedir(), moved.folder)) return undefined;
  return `${moved.variable} is set, so ${client} does not read ${settings}. Connect each project, without --user.`;
}

/** Claude Code skips a whole file that is not plain JSON. Only Gemini CLI is known to take comments. */
export function whyMaybeSkipped({ client }: Place, { path, ...file }: SettingsFile): string | undefined {
  const has = file.hasComments && client !== "gemini" ? "comments" : file.hasTrailingCommas && "trailing commas";
  if (!has) return undefined;
  return `${path} has ${has}. ${client} may skip such a file, and then nothing is gated. Take them out to be sure.`;
}
