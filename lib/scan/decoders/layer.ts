import type { Span } from "../hit";

export type Encoding = "base64" | "hex" | "percent" | "entities" | "escapes" | "invisible";

/** Readable text that is hidden in a span of the original. */
export type Decoded = { encoding: Encoding; text: string; start: number; end: number };

/** A decoding that can also say which part of the original a part of its text came from. */
export type Layer = Decoded & { locate: (span: Span) => Span };

/** Computes a value on first use. Most layers are never asked to locate anything. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** The index of the last of the ascending numbers that is at most `value`, or -1. */
export function lastAtMost(ascending: readonly number[], value: number): number {
  let low = -1;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((ascending[middle] ?? Infinity) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
