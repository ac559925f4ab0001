import { diffArrays, diffWordsWithSpace } from "diff";

/** A stretch of lines of one kind, with the numbers of its first line. Each line keeps its line feed. */
export type Block = { kind: "same" | "removed" | "added"; lines: string[]; oldStart: number; newStart: number };
type Span = { text: string; changed: boolean };

/** Finding the shortest diff costs the square of its length. Past this, the changed middle is shown as replaced. */
const MAX_EDITS = 1000;
const MAX_WORD_DIFF_CHARS = 400;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export function lineDiff(before: string, after: string): Block[] {
  const old = linesOf(before);
  const next = linesOf(after);
  const shorter = Math.min(old.length, next.length);
  let head = 0;
  while (head < shorter && old[head] === next[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;

  const blocks: Block[] = [];
  let oldStart = 1;
  let newStart = 1;
  function push(kind: Block["kind"], lines: string[]): void {
    if (lines.length > 0) blocks.push({ kind, lines, oldStart, newStart });
    if (kind !== "added") oldStart += lines.length;
    if (kind !== "removed") newStart += lines.length;
  }

  const removed = old.slice(head, old.length - tail);
  const added = next.slice(head, next.length - tail);
  const parts = diffArrays(removed, added, { maxEditLength: MAX_EDITS }) ?? [
    { value: removed, removed: true, added: false },
    { value: added, removed: false, added: true },
  ];
  push("same", old.slice(0, head));
  for (const part of parts) push(part.added ? "added" : part.removed ? "removed" : "same", part.value);
  push("same", old.slice(old.length - tail));
  return blocks;
}

/** A line with the words marked that its counterpart lacks. Null where the two are too long or too unlike to help. */
export function wordSpans(line: string, counterpart: string): Span[] | null {
  if (Math.max(line.length, counterpart.length) > MAX_WORD_DIFF_CHARS) return null;
  const spans = diffWordsWithSpace(counterpart, line)
    .filter((part) => !part.removed)
    .map((part) => ({ text: part.value, changed: part.added }));
  const kept = spans.reduce((sum, span) => sum + (span.changed ? 0 : span.text.length), 0);
  return 3 * kept >= Math.max(line.length, counterpart.length) ? spans : null;
}

export function countLines(blocks: readonly Block[]): { added: number; removed: number } {
  const total = (kind: Block["kind"]): number =>
    blocks.reduce((sum, block) => sum + (block.kind === kind ? block.lines.length : 0), 0);
  return { added: total("added"), removed: total("removed") };
}
