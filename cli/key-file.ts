import { createPrivateKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { existsSync } from "node:fs";
import { link, mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { fromBase64Url, randomHex } from "@/lib/base/bytes";
import { keyPairFromSeed, type KeyPair } from "@/lib/authority/keys";
import { UsageError } from "./command";
import { encryptedPem, isUnderScrypt } from "./encrypted-key";
import { fileError, readOwnFile } from "./files/read";
import { askPassphrase } from "./questions";
import { homeFolder } from "./settings";

const keyFileSchema = z.object({
  url: z.string(),
  /** False from the key's making until the server is heard to have enrolled it. */
  confirmed: z.boolean(),
  /** PKCS#8 in PEM, encrypted if there is a passphrase. */
  privateKey: z.string(),
});
export type KeyFile = z.infer<typeof keyFileSchema>;

export function keyPath(): string {
  return join(homeFolder(), "key.json");
}

export async function readKeyFile(): Promise<KeyFile | undefined> {
  const path = keyPath();
  const text = await readOwnFile(path);
  if (text === undefined) return undefined;
  try {
    return keyFileSchema.parse(JSON.parse(text));
  } catch {
    // The parser's own message would quote the key.
    throw new UsageError(`${path} is damaged. Restore it, or log in again with --replace.`);
  }
}

/** Whole or not at all. With `create`, it fails rather than take another key's place. */
export async function writeKeyFile(file: KeyFile, how: "create" | "update", path = keyPath()): Promise<void> {
  const draft = `${path}.${randomHex(4)}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(draft, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600, flag: "wx", flush: true });
    await (how === "create" ? link : rename)(draft, path).finally(() => rm(draft, { force: true }));
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Gives the file's new name, if there was one. */
export async function setKeyAside(): Promise<string | undefined> {
  if (!existsSync(keyPath())) return undefined;
  const aside = join(homeFolder(), `key-${new Date().toISOString().slice(0, 10)}-${randomHex(4)}.json`);
  await rename(keyPath(), aside);
  return aside;
}

/** By their text, the keys that this command has encrypted. Their passphrase was typed a moment ago. */
const justEncrypted = new Map<string, KeyPair>();

function pemOf(key: KeyObject, passphrase: string | undefined): string {
  if (passphrase === undefined) return key.export({ type: "pkcs8", format: "pem" }).toString();
  const pem = encryptedPem(key, passphrase);
  justEncrypted.set(pem, pairOf(key));
  return pem;
}

export function newKey(passphrase: string | undefined): { pair: KeyPair; privateKey: string } {
  const { privateKey: key } = generateKeyPairSync("ed25519");
  return { pair: pairOf(key), privateKey: pemOf(key, passphrase) };
}

/** Where the path is a link, it is the file behind it that must not stay as it is. */
export async function encryptKeyFile(path: string, passphrase: string): Promise<void> {
  let file: KeyFile;
  try {
    const { privateKey, ...rest } = keyFileSchema.parse(JSON.parse((await readOwnFile(path)) ?? ""));
    file = { ...rest, privateKey: pemOf(createPrivateKey(privateKey), passphrase) };
  } catch {
    throw new UsageError(
      `${path} holds a key with no passphrase, and is damaged. Delete it, or take it off this machine.`,
    );
  }
  await writeKeyFile(file, "update", await realpath(path));
}

/** `file` is the one at `keyPath()`. If its passphrase is cheap to guess at, it is encrypted anew. */
export async function unlock(file: KeyFile): Promise<KeyPair> {
  const key = file.privateKey;
  const known = justEncrypted.get(key);
  if (known) return known;
  const passphrase = key.includes("BEGIN ENCRYPTED") ? await askPassphrase() : undefined;
  let opened: KeyObject;
  try {
    opened = createPrivateKey({ key, passphrase });
  } catch {
    throw new UsageError(passphrase ? "That is not the key's passphrase." : `The key in ${keyPath()} is damaged.`);
  }
  if (passphrase !== undefined && !isUnderScrypt(key)) {
    const stronger = { ...file, privateKey: pemOf(opened, passphrase) };
    // A key on a read-only disk must still sign.
    await writeKeyFile(stronger, "update", await realpath(keyPath())).catch(() => undefined);
  }
  return pairOf(opened);
}

function pairOf(key: KeyObject): KeyPair {
  return keyPairFromSeed(fromBase64Url(key.export({ format: "jwk" }).d ?? ""));
}
