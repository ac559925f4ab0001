export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** What JSON escapes, and the halves of a pair, which must be checked. */
const NOT_PLAIN = /[^ !#-[\]-\ud7ff\ue000-\uffff]/;

function quoted(text: string): string {
  if (!NOT_PLAIN.test(text)) return `"${text}"`;
  if (!text.isWellFormed()) throw new TypeError("A lone surrogate has no JSON form.");
  return JSON.stringify(text);
}

const FEW_KEYS = 32;
const KEPT_LABELS = 2000;
const LONGEST_KEPT_KEY = 32;
const labels = new Map<string, string>();

/** A key with its colon. Most are the product's own words, and come again and again. Longer ones may be agents' text. */
function labelOf(key: string): string {
  let label = labels.get(key);
  if (label !== undefined) return label;
  label = `${quoted(key)}:`;
  if (labels.size >= KEPT_LABELS) labels.clear();
  if (key.length <= LONGEST_KEPT_KEY) labels.set(key, label);
  return label;
}

/** `sort` takes a work buffer on every call, which for a few keys costs more than all the rest of `canonical`. */
function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > FEW_KEYS) return keys.sort();
  keys.forEach((key, at) => {
    for (; at > 0 && (keys[at - 1] as string) > key; at--) keys[at] = keys[at - 1] as string;
    keys[at] = key;
  });
  return keys;
}

/**
 * RFC 8785 text: the one spelling of a value that is hashed, signed and stored.
 * The `canonicalize` package took a fifth of the gate's time, so it serves as the tests' oracle instead.
 */
export function canonical(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (typeof value !== "object") throw new TypeError("This value has no JSON form.");
  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += (members && ",") + canonical(item ?? null);
    return `[${members}]`;
  }
  for (const key of sortedKeys(value)) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) members += (members && ",") + labelOf(key) + canonical(item);
  }
  return `{${members}}`;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether both have the same canonical text, or neither is there. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameJson(item ?? null, b[at] ?? null));
  if (!isJsonObject(a) || !isJsonObject(b)) return false;
  let unmatched = 0;
  for (const key of Object.keys(a)) {
    const item: unknown = a[key];
    if (item === undefined) continue;
    if (!sameJson(item, own(b, key))) return false;
    unmatched--;
  }
  for (const key of Object.keys(b)) if (b[key] !== undefined) unmatched++;
  return unmatched === 0;
}

/** Reads an own property only, since agents choose keys such as `constructor`. */
export function own<T>(object: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined;
}
