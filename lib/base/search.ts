/**
 * Visits each match of a global pattern that cannot match the empty string. `matchAll` copies its pattern on every
 * call, which costs more than scanning a short string. A visitor may return the offset to go on from.
 */
export function eachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => unknown): void {
  for (let from = 0; ;) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    const next = visit(match);
    from = Math.max(endOf(match), typeof next === "number" ? next : 0);
  }
}

/** At least `shortest` ASCII characters of one kind in a row. */
type Run = { members: Uint8Array; shortest: number };

export function runOf(character: RegExp, shortest: number): Run {
  const members = new Uint8Array(128).map((_, unit) => Number(character.test(String.fromCharCode(unit))));
  return { members, shortest };
}

/**
 * Visits each whole run. It looks backwards from where one would have to reach, and so never sees most characters,
 * which a pattern must. A visitor may return the offset to go on from.
 */
export function eachRun(
  text: string,
  { members, shortest }: Run,
  visit: (run: string, start: number) => unknown,
): void {
  const isMember = (at: number): boolean => {
    const unit = text.charCodeAt(at);
    return unit < 128 && members[unit] === 1;
  };
  for (let start = 0; start + shortest <= text.length;) {
    let gap = start + shortest - 1;
    while (gap >= start && isMember(gap)) gap--;
    if (gap >= start) {
      start = gap + 1;
      continue;
    }
    let end = start + shortest;
    while (end < text.length && isMember(end)) end++;
    const next = start > 0 && isMember(start - 1) ? end : visit(text.slice(start, end), start);
    start = Math.max(end, typeof next === "number" ? next : 0);
  }
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** What a sticky pattern matches at an offset, or the empty string. */
export function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? "";
}

/** Context is always read through a window of fixed size, which keeps each scanner linear. */
export function before(text: string, offset: number, length: number): string {
  return text.slice(Math.max(0, offset - length), offset);
}

/** One pattern that matches any of the given ones. */
export function anyOf(patterns: readonly RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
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

/** Computes a value on first use. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** UTF-16 offsets in the scanned text. The end is exclusive. */
export type Span = { start: number; end: number };

export type Hit = Span & { kind: string };

/** Sorts spans and drops overlaps. The earlier start wins, then the longer span, then the one listed first. */
export function disjoint<T extends Span>(spans: readonly T[]): T[] {
  const kept: T[] = [];
  let reached = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start < reached) continue;
    kept.push(span);
    reached = span.end;
  }
  return kept;
}

/** The spans that overlap none of `taken`. Both lists are sorted by start. */
export function outside<T extends Span>(spans: readonly T[], taken: readonly Span[]): T[] {
  let next = 0;
  return spans.filter(({ start, end }) => {
    while ((taken[next]?.end ?? Infinity) <= start) next++;
    return (taken[next]?.start ?? Infinity) >= end;
  });
}
