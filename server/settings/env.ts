import { VARIABLES, type Range, type Variable, type VariableName } from "./variables";

export type Env = Record<string, string | undefined>;

const BY_NAME = Object.assign({}, ...Object.values(VARIABLES)) as Record<VariableName, Variable>;

/** Reads a setting that holds a number, with the default and the range that the table gives it. */
export function numberIn(env: Env, name: VariableName, usual = Number(BY_NAME[name].usual)): number {
  return decimalIn(env, name, BY_NAME[name].range) ?? usual;
}

/** Reads any variable that holds a decimal number. Thousands may be grouped, as in `10,000` or `10_000`. */
export function decimalIn(env: Env, name: string, range: Range = {}): number | undefined {
  const { least = 1, most = 1e12, fractions = false } = range;
  const text = env[name]?.trim();
  if (!text) return undefined;
  const value = /^(\d+|[1-9]\d{0,2}([,_]\d{3})+)(\.\d+)?$/.test(text) ? Number(text.replace(/[,_]/g, "")) : NaN;
  if (value >= least && value <= most && (fractions || Number.isInteger(value))) return value;
  throw new Error(`${name} must be a ${fractions ? "" : "whole "}number from ${least} to ${most}.`);
}

/** Reads a setting that holds a word or a text. An empty one has the table's default, if there is one. */
export function textIn(env: Env, name: VariableName): string | undefined {
  return env[name]?.trim() || BY_NAME[name].usual?.toString();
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
export function listIn(env: Env, name: VariableName): string[] {
  return (env[name] ?? "").split(/[\s,]+/).filter(Boolean);
}
