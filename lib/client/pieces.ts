import type { Json } from "@/lib/base/json";
import { MAX_BODY_BYTES } from "@/lib/base/limits";

/** JSON spends at most six bytes on a character, so this many always fit in a request. */
const PIECE_CHARS = Math.floor(MAX_BODY_BYTES / 7);
/** A target or a phrase that one piece cuts in two is whole in the next. */
export const OVERLAP_CHARS = 2048;

/** A text as overlapping pieces that each fit in a request. */
export function piecesOf(text: string): string[] {
  const step = PIECE_CHARS - OVERLAP_CHARS;
  const count = Math.max(1, Math.ceil((text.length - OVERLAP_CHARS) / step));
  return Array.from({ length: count }, (_, index) =>
    text.slice(index * step, index * step + PIECE_CHARS).toWellFormed(),
  );
}

/** Every key and scalar, unescaped, a line each. It does not recurse, since a result may nest to any depth. */
export function textsIn(result: Json): string {
  const lines: string[] = [];
  for (const stack = [result]; stack.length > 0;) {
    const value = stack.pop() ?? null;
    if (typeof value !== "object") lines.push(String(value));
    else if (value !== null) {
      for (const item of (Array.isArray(value) ? value : Object.entries(value).flat()).toReversed()) stack.push(item);
    }
  }
  return lines.join("\n");
}
