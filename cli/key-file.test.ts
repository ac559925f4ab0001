import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { scratchFolder } from "@/test/scratch-folder";
import { isUnderScrypt } from "./encrypted-key";
import { newKey, readKeyFile, unlock } from "./key-file";

afterEach(() => void vi.unstubAllEnvs());

it("encrypts a key under scrypt, in a form that OpenSSL opens", () => {
  const { pair, privateKey: key } = newKey("a long phrase");
  expect(isUnderScrypt(key)).toBe(true);
  expect(createPrivateKey({ key, passphrase: "a long phrase" }).export({ format: "jwk" }).x).toBe(pair.key.publicKey);
  expect(() => createPrivateKey({ key, passphrase: "another" })).toThrow();
});

it("opens a key of 0.1.0, and leaves it under scrypt with the same passphrase", async () => {
  const { passphrase } = JSON.parse(readFileSync("test/releases/0.1.0/release.json", "utf8"));
  const home = scratchFolder({ "key.json": readFileSync("test/releases/0.1.0/keys/approver/key.json", "utf8") });
  vi.stubEnv("COUNTERSIGN_HOME", home).stubEnv("COUNTERSIGN_PASSPHRASE", passphrase);
  const before = await readKeyFile();
  expect(isUnderScrypt(before.privateKey)).toBe(false);
  const { key } = await unlock(before);
  const after = await readKeyFile();
  expect([isUnderScrypt(after.privateKey), after.url]).toEqual([true, before.url]);
  expect(createPrivateKey({ key: after.privateKey, passphrase }).export({ format: "jwk" }).x).toBe(key.publicKey);
});
