import { existsSync, readFileSync, statSync } from "node:fs";
import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "@/lib/base/errors";
import { move } from "@/lib/client/signing";
import { namesIn } from "../copies/folder";
import { encryptKeyFile, keyPath } from "../key-file";
import { pendingNotice } from "../motion";
import { warn } from "../output";
import { canAskPassphrase, choosePassphrase } from "../questions";
import type { Session } from "../session";
import { homeFolder, setting, usualHomeFolder } from "../settings";

// An agent runs as its user, so with that user's signing key it could approve its own calls.

/** The key files that have no passphrase, with those that were set aside or copied. */
export function unprotectedKeys(): string[] {
  return [...new Set([homeFolder(), usualHomeFolder()])]
    .flatMap((home) => namesIn(home).flatMap((name) => (/^key\b/.test(name) ? join(home, name) : [])))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .filter((path) => readFileSync(path, "utf8").includes("BEGIN PRIVATE KEY"));
}

/** Asks once, however many keys need it. `why` is a sentence that says which key does. */
export function passphraseChooser(): (why: string) => Promise<string> {
  let chosen: string | undefined;
  return async (why) => {
    if (chosen !== undefined) return chosen;
    if (!canAskPassphrase()) {
      const ways =
        "Run this command in a terminal to choose a passphrase. In a script, put COUNTERSIGN_PASSPHRASE=… before it and " +
        "before each later command that uses the key. Do not export it where an agent starts.";
      throw new Refusal("forbidden", `Nothing was connected. ${why} ${ways}`);
    }
    if (!setting("COUNTERSIGN_PASSPHRASE")) warn(why);
    return (chosen = await choosePassphrase());
  };
}

/** Encrypts each where it lies. They stay the same keys, so nothing is enrolled again. */
export async function protectKeys(paths: string[], choose: (why: string) => Promise<string>): Promise<void> {
  for (const path of paths) {
    const instead = path === keyPath() ? " If you have a passkey, --passkey gives this key up instead." : "";
    const why = `The signing key in ${path} has no passphrase, so an agent could approve its own calls with it.`;
    await encryptKeyFile(path, await choose(why + instead));
    warn(`The signing key in ${path} now has a passphrase.`);
  }
}

export function requirePasskey(session: Session | undefined): void {
  if (session?.person.keys.some(({ kind, revoked }) => kind === "passkey" && !revoked)) return;
  const first = session ? "Make one" : "Connect without --passkey first. Then make one";
  throw new Refusal("forbidden", `You have no passkey. ${first} with the link from "countersign key add".`);
}

/** Revokes the key that signed in, so that a copy of it is worth nothing either, and deletes its file. */
export async function giveUpKey(session: Session): Promise<void> {
  const pending = pendingNotice(await move(session, { type: "revoke-key", key: session.key }));
  if (pending) throw new Refusal("forbidden", `The key in ${keyPath()} is not revoked. ${pending}`);
  await rm(await realpath(keyPath()));
  await rm(keyPath(), { force: true });
}

export function passphraseWarning(): string | undefined {
  if (!setting("COUNTERSIGN_PASSPHRASE") || !existsSync(keyPath())) return undefined;
  return "COUNTERSIGN_PASSPHRASE is set. An agent started from this shell could unlock your signing key.";
}
