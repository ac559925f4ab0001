import { concatBytes } from "@noble/hashes/utils.js";
import { utf8 } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";

const FENCE_NAMES = ["principles", "tiers", "reference"] as const;
export type FenceName = (typeof FENCE_NAMES)[number];
/** What each of a file's fences should hold. */
export type Blocks = Partial<Record<FenceName, string>>;
/** `start` and `end` enclose the lines between the two markers. */
type Fence = { line: number; start: number; end: number };

/** A byte order mark, as a character or as three bytes, may come first. */
const MARKER_LINE = /^(?:\uFEFF|ï»¿)?[ \t]*(<!--[ \t]*COUNTERSIGN:[^\r\n]*)(?:\r\n?|\n|$)/gim;
const MARKER = /^<!-- COUNTERSIGN:(BEGIN|END) (\w+) -->$/;

export class FenceError extends Refusal {
  constructor(
    readonly line: number,
    problem: string,
  ) {
    super("bad_request", problem);
  }
}

export function hasMarker(text: string): boolean {
  return text.search(MARKER_LINE) >= 0;
}

/** Throws rather than guess where a fence ends, since a wrong guess would overwrite someone's text. */
export function findFences(text: string): Map<FenceName, Fence> {
  const fences = new Map<FenceName, Fence>();
  let open: { name: FenceName; line: number; start: number } | undefined;
  for (const match of text.matchAll(MARKER_LINE)) {
    const line = text.slice(0, match.index).split(/\r\n?|\n/).length;
    const [, edge, given] = MARKER.exec(match[1]?.trimEnd() ?? "") ?? [];
    const name = FENCE_NAMES.find((known) => known === given);
    if (!name)
      throw new FenceError(line, 'This fence marker is damaged. One reads "<!-- COUNTERSIGN:BEGIN principles -->".');
    if (edge === "BEGIN") {
      if (open) break;
      if (fences.has(name)) throw new FenceError(line, `The fence "${name}" appears twice. Remove one.`);
      open = { name, line, start: match.index + match[0].length };
    } else {
      if (open?.name !== name) throw new FenceError(line, `The fence "${name}" ends here and has no BEGIN marker.`);
      fences.set(name, { line: open.line, start: open.start, end: match.index });
      open = undefined;
    }
  }
  if (open) throw new FenceError(open.line, `The fence "${open.name}" begins here and has no END marker.`);
  return fences;
}

/** Git may change line endings at checkout, so they are no divergence. */
export function holds(found: string, block: string): boolean {
  return found.replace(/\r\n?/g, "\n") === block;
}

/** Restores each fence, and appends those that are missing. No byte outside a fence changes, whatever its encoding. */
export function restoreFences(original: Uint8Array, blocks: Blocks): Uint8Array {
  if (original.includes(0)) throw new FenceError(1, "This is not UTF-8 text. Save it as UTF-8.");
  return Object.entries(blocks).reduce((bytes, [name, block]) => restore(bytes, name as FenceName, block), original);
}

function restore(bytes: Uint8Array, name: FenceName, block: string): Uint8Array {
  // One character for each byte, so that offsets in the text are offsets in the file.
  const text = new TextDecoder("latin1").decode(bytes);
  const fence = findFences(text).get(name);
  if (fence) {
    if (holds(new TextDecoder().decode(bytes.subarray(fence.start, fence.end)), block)) return bytes;
    return concatBytes(bytes.subarray(0, fence.start), utf8(block), bytes.subarray(fence.end));
  }
  const gap = text === "" || /\n\r?\n$/.test(text) ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  const marker = (edge: string): string => `<!-- COUNTERSIGN:${edge} ${name} -->\n`;
  return concatBytes(bytes, utf8(gap + marker("BEGIN") + block + marker("END")));
}
