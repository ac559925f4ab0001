import { eachMatch, endOf, lazy } from "@/lib/base/search";
import type { Trace } from "@/lib/schema/records/memory";
import { layers } from "../decode";
import { rewrittenLayers, type Edit, type Layer } from "../decoders/layer";
import { kindOf } from "./providers";
import type { Secret } from "./secret";
import { isDistinctive, isWords } from "./shapes";

// How a run knows a secret again without holding it. A trace has the secret's tag, and a sketch that says where in a
// text the tag is worth computing: the length, and a hash of the first characters. The key hides both.

/** A keyed hash of a secret, in lower-case hex. */
export type Tag = (secret: string) => string;

const HEAD = 6;
/** The weight of the character that leaves a head, as that moves on by one. */
const LEAVING = ((31 ** HEAD) << 16) >> 16;
const MAX_LENGTH = 2048;
/** A value this long is known even inside a longer word. */
const LONG = 12;
const MIN_WORD = 8;
/** Read content must not hide a command such as `sha256sum` by calling it a password. */
const LIKE_PROGRAM = /^[a-z]+\d{1,3}[a-z]+$/;
const ESCAPED = /\\([^\w\s])/g;
const SPACED = /\w\+\w/;

export const tagOf = (tag: Tag, value: string): string => tag(value).slice(0, 16);
const padOf = (tag: Tag, id: string): number => parseInt(tag(`sketch\n${id}`).slice(0, 7), 16);

/** A value in small letters, if no text would hold it by chance in any case. */
export function caseless(value: string): string | undefined {
  const small = value.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return isDistinctive(small) && !isWords(small) ? small : undefined;
}

/** The same for a capital as for its small letter. */
const codeAt = (text: string, offset: number): number => text.charCodeAt(offset) | 0x20;

function headAt(text: string, offset: number): number {
  let hash = 0;
  for (let i = 0; i < HEAD; i++) hash = (hash * 31 + codeAt(text, offset + i)) & 0xffff;
  return hash;
}

/** A value that other text may hold by chance gets the length 0, and is known again only under a secret's name. */
export function traceOf({ value, isSure }: Secret, tag: Tag): Trace {
  const id = tagOf(tag, value);
  const isSought =
    value.length <= MAX_LENGTH &&
    (isSure ? isDistinctive(value) || value.length >= MIN_WORD : isDistinctive(value) && !LIKE_PROGRAM.test(value));
  const sketch = isSought ? (value.length << 16) | headAt(value, 0) : 0;
  return { tag: id, sketch: sketch ^ padOf(tag, id), ...(isSure && { sure: true }) };
}

function standsAlone(text: string, start: number, value: string): boolean {
  const [left, right] = [text.charAt(start - 1), text.charAt(start + value.length)];
  // A word is taken for the secret only where it is a whole string.
  if (!isDistinctive(value)) return /["'`]/.test(left) && (right === left || right === "\\");
  return value.length >= LONG || !(/[a-z\d]/i.test(right) && /[a-z\d]$/i.test(value));
}

function unescaped(text: string): Layer[] {
  const edits: Edit[] = [];
  eachMatch(ESCAPED, text, (match) => {
    edits.push({ start: match.index, end: endOf(match), encoding: "escapes", text: match[1] ?? "" });
  });
  return rewrittenLayers(text, edits, 64);
}

/** A search for the secrets that left these traces, also where they are encoded or escaped. */
export function traceSearch(traces: readonly Trace[], tag: Tag): (text: string) => Secret[] {
  if (traces.length === 0) return () => [];
  const byTag = new Map(traces.map((trace) => [trace.tag, trace]));
  const knownAs = (spelled: string): string | undefined => {
    if (byTag.has(tagOf(tag, spelled))) return spelled;
    const small = /[A-Z]/.test(spelled) ? caseless(spelled) : undefined;
    return small !== undefined && byTag.get(tagOf(tag, small))?.sure ? small : undefined;
  };
  const sieve = lazy(() => {
    const lengths = new Map<number, Set<number>>();
    const heads = new Uint8Array(0x10000);
    for (const trace of traces) {
      const sketch = trace.sketch ^ padOf(tag, trace.tag);
      if (sketch === 0) continue;
      heads[sketch & 0xffff] = 1;
      lengths.set(sketch & 0xffff, (lengths.get(sketch & 0xffff) ?? new Set<number>()).add(sketch >> 16));
    }
    return { heads, lengths };
  });
  const inPlain = (text: string): Secret[] => {
    const found: Secret[] = [];
    const { heads, lengths } = sieve();
    for (let start = 0, head = headAt(text, 0); start + HEAD <= text.length; start++) {
      if (start > 0) head = (head * 31 + codeAt(text, start + HEAD - 1) - LEAVING * codeAt(text, start - 1)) & 0xffff;
      if (!heads[head]) continue;
      for (const length of lengths.get(head) ?? []) {
        const value = knownAs(text.slice(start, start + length));
        if (value !== undefined && standsAlone(text, start, value))
          found.push({ kind: kindOf(value), value, start, end: start + value.length });
      }
    }
    return found;
  };
  // A query writes a space as `+`.
  const inSpellings = (text: string): Secret[] => [
    ...inPlain(text),
    ...(SPACED.test(text) ? inPlain(text.replaceAll("+", " ")) : []),
  ];
  return (text) =>
    text.length < HEAD
      ? []
      : [
          ...inSpellings(text),
          ...[...layers(text, 64), ...unescaped(text)].flatMap((layer) =>
            inSpellings(layer.text).map((secret) => ({ ...secret, ...layer.locate(secret) })),
          ),
        ];
}
