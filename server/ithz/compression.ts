import { deflateRawSync, inflateRawSync } from "node:zlib";
import { MAX_LINE_BYTES } from "@/lib/log/bundle";
import { DICTIONARY } from "./dictionary";

// How a blob's canonical text is stored. The first byte says which way: a brace starts the text itself.

const DEFLATED = 1;
const dictionary = Buffer.from(DICTIONARY);

/** Below this, the work saves a few bytes. */
const SHORTEST = 128;
/** The usual tables take a quarter of a megabyte, and clearing them for each call empties the processor's cache. */
const SMALL_TABLES = { windowBits: 13, memLevel: 4 };
const SHORT = 5000;

export function compressed(text: string): Buffer {
  if (text.length < SHORTEST) return Buffer.from(text);
  // A higher level takes half as long again, for 3% of the bytes. A short buffer comes from Node's pool.
  const options = { dictionary, level: 3, chunkSize: text.length >> 1, ...(text.length < SHORT && SMALL_TABLES) };
  return Buffer.concat([Buffer.of(DEFLATED), deflateRawSync(text, options)]);
}

/** Bytes that cannot be read give a text that has no blob's hash, so they count as any other alteration does. */
export function textOf(stored: Buffer): string {
  if (stored[0] !== DEFLATED) return stored.toString();
  try {
    return inflateRawSync(stored.subarray(1), { dictionary, maxOutputLength: MAX_LINE_BYTES }).toString();
  } catch {
    return "null";
  }
}
