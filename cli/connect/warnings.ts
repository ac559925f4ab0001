import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CLIENTS } from "../hook/clients";
import { keyPath } from "../key-file";
import { homeFolder, setting } from "../settings";
import type { Place } from "./connection";
import type { SettingsFile } from "./settings-file";

/** An agent runs as its user, so with that user's signing key it could approve its own calls. */
export async function signingKeyWarnings(): Promise<string[]> {
  const home = homeFolder();
  const names = existsSync(home) ? (await readdir(home)).filter((name) => /^key(-.*)?\.json$/.test(name)) : [];
  const warnings: string[] = [];
  for (const path of names.map((name) => join(home, name))) {
    const text = await readFile(path, "utf8").catch(() => "");
    if (text.includes("BEGIN PRIVATE KEY")) {
      warnings.push(
        `The signing key in ${path} has no passphrase. An agent that reads it could approve its own calls. ` +
          'Enrol a key with "login --replace --passphrase" or a passkey, then revoke this one and delete its file.',
      );
    } else if (path === keyPath() && setting("COUNTERSIGN_PASSPHRASE")) {
      warnings.push("COUNTERSIGN_PASSPHRASE is set. An agent started from this shell could unlock your signing key.");
    }
  }
  return warnings;
}

export function switchedOff({ path, settings }: SettingsFile): string | undefined {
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
