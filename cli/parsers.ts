import { InvalidArgumentError } from "commander";

export function port(text: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) > 65535) throw new InvalidArgumentError("A port is 0 to 65535.");
  return Number(text);
}

export function seconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > 86_400) throw new InvalidArgumentError("Give 0 to 86400 seconds.");
  return Number(text);
}

export function words(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

/** A server's address, from the address itself or from any link to it. */
export function origin(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) throw new InvalidArgumentError("An address starts with http(s)://.");
  return url.origin;
}

/** A case's id, from the id itself or from the address of its page. */
export function caseId(text: string): string {
  const id = URL.parse(text)?.pathname.split("/").findLast(Boolean) ?? text.trim();
  if (!/^[\w-]{1,80}$/.test(id)) throw new InvalidArgumentError("Give a case's id or the address of its page.");
  return id;
}

export function fingerprint(text: string): string {
  const hex = text.replace(/\s/g, "").toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(hex)) throw new InvalidArgumentError("A fingerprint is 64 hexadecimal digits.");
  return hex;
}
