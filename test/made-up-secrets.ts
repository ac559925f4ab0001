import { createHash } from "node:crypto";

export const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const HEX = "0123456789abcdef";

/** Random-looking characters, the same for one seed. Secrets are made at run time so that none is in the repository. */
export function madeUp(length: number, seed: string | number = 0, alphabet = BASE62): string {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return Array.from(bytes, (byte) => alphabet.charAt(byte % alphabet.length)).join("");
}

export function armoured(lines: string[], separator = "\n"): string {
  const label = ["PRIVATE", "KEY"].join(" ");
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`].join(separator);
}
