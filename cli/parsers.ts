import { InvalidArgumentError } from "commander";
import { GRANT_MS, GROUP_NAME, MAX_RETENTION_DAYS } from "@/lib/base/limits";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/base/time";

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

/** For a flag that may be repeated. */
export function groups(text: string, earlier: string[] = []): string[] {
  const group = text.trim().toLowerCase();
  if (!GROUP_NAME.test(group)) throw new InvalidArgumentError("Use letters, digits, dots, dashes and underscores.");
  return [...new Set([...earlier, group])].sort();
}

/** A server's address, from the address itself or from any link to it. */
export function origin(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) throw new InvalidArgumentError("An address starts with http(s)://.");
  return url.origin;
}

/** The id of a case, a run, a halt or the like, from the id itself or from the address of its page. */
export function id(text: string): string {
  const found = URL.parse(text)?.pathname.split("/").findLast(Boolean) ?? text.trim();
  if (!/^[\w-]{1,80}$/.test(found)) throw new InvalidArgumentError("Give an id, or the address of its page.");
  return found;
}

export function fingerprint(text: string): string {
  const hex = text.replace(/\s/g, "").toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(hex)) throw new InvalidArgumentError("A fingerprint is 64 hexadecimal digits.");
  return hex;
}

export function uses(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 10_000) throw new InvalidArgumentError("Give 1 to 10000 uses.");
  return Number(text);
}

export function amount(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999999.");
  return Number(text);
}

export function days(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim()) || Number(text) > MAX_RETENTION_DAYS)
    throw new InvalidArgumentError(`Give a whole number of days from 1 to ${MAX_RETENTION_DAYS}.`);
  return Number(text);
}

export function entry(text: string): number {
  if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError("Give an entry's sequence number, from 0.");
  return Number(text);
}

const UNIT_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

/** In milliseconds. */
export function duration(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smhd])$/.exec(text) ?? [];
  const milliseconds = Math.round(Number(amount) * (UNIT_MS[unit] ?? 0));
  if (milliseconds > 0 && milliseconds <= GRANT_MS) return milliseconds;
  throw new InvalidArgumentError("Give a length of time such as 90s, 30m, 1h or 7d, and at most 90d.");
}

/** For a flag that may be repeated. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, words(text)];
}
