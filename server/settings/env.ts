export type Env = Record<string, string | undefined>;

type Range = { least?: number; most?: number; fractions?: boolean };

/** Reads a variable that holds a decimal number. Thousands may be grouped, as in `10,000` or `10_000`. */
export function numberIn(env: Env, name: string, usual: number, range: Range = {}): number {
  const { least = 1, most = 1e12, fractions = false } = range;
  const text = env[name]?.trim();
  if (!text) return usual;
  const value = /^(\d+|[1-9]\d{0,2}([,_]\d{3})+)(\.\d+)?$/.test(text) ? Number(text.replace(/[,_]/g, "")) : NaN;
  if (value >= least && value <= most && (fractions || Number.isInteger(value))) return value;
  throw new Error(`${name} must be a ${fractions ? "" : "whole "}number from ${least} to ${most}.`);
}

/** Undefined for any text but an http or https URL. */
export function httpUrl(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Reads a variable that holds a service's address, and drops its trailing slashes. */
export function urlIn(env: Env, name: string): string | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (!httpUrl(text)) throw new Error(`${name} must be an http or https URL.`);
  return text.replace(/\/+$/, "");
}

/** Reads a variable that holds items, set apart by commas or spaces. */
export function listIn(env: Env, name: string): string[] {
  return (env[name] ?? "").split(/[\s,]+/).filter(Boolean);
}
