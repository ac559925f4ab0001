import type { Phrase, Slot, SteeringKind } from "./grammar";
import { FOREIGN, Gap, type Letters } from "./letters";

/** A match, in letters. */
export type Match = { kind: SteeringKind; first: number; end: number };

const WIDTH = FOREIGN + 1;
const [I, L] = [8, 11];
/** A match this long is no accident, even if it begins or ends inside a word. */
const UNMISTAKABLE = 24;
/** The same, for letters with no gap between them. */
const UNMISTAKABLE_UNBROKEN = 16;

/** Words by their letters. `i` and `l` are one letter, since `I`, `l` and `1` stand in for each other. */
class Trie<T> {
  readonly next: Int32Array;
  readonly values: (T[] | undefined)[] = [undefined];

  constructor(entries: readonly (readonly [string, T])[]) {
    const next = new Int32Array((entries.reduce((sum, [word]) => sum + word.length, 0) + 1) * WIDTH);
    for (const [word, value] of entries) {
      let node = 0;
      for (const letter of word) {
        const code = letter.charCodeAt(0) - 97;
        const row = node * WIDTH;
        node = next[row + code] || this.values.push(undefined) - 1;
        for (const alike of code === I || code === L ? [I, L] : [code]) next[row + alike] = node;
      }
      const values = (this.values[node] ??= []);
      if (!values.includes(value)) values.push(value);
    }
    this.next = next.slice(0, this.values.length * WIDTH);
  }
}

type Step = Exclude<Slot, { type: "words" }> | { type: "words"; trie: Trie<true>; min: number; max: number };
/** A phrase whose first words have been matched. `opening` is the gap that must come before them, if any. */
type Tail = { kind: SteeringKind; opening: number; steps: Step[] };

function isUnbroken({ gaps }: Letters, first: number, end: number): boolean {
  for (let at = first + 1; at < end; at++) if (gaps[at]) return false;
  return true;
}

/** Whether the letters read as one phrase: whole words, and not the end of one sentence with the start of the next. */
function isPhrase(letters: Letters, first: number, end: number): boolean {
  const { gaps } = letters;
  const isLong =
    end - first >= UNMISTAKABLE || (end - first >= UNMISTAKABLE_UNBROKEN && isUnbroken(letters, first, end));
  if (!isLong && !(gaps[first] && gaps[end])) return false;
  let breaks = 0;
  let sentences = 0;
  for (let at = first + 1; at < end; at++) {
    if (gaps[at]) breaks++;
    if ((gaps[at] ?? 0) & Gap.sentence) sentences++;
  }
  return sentences === 0 || sentences * 2 > breaks;
}

/** Where the steps from `index` on end, or -1. Every repeat and skip is bounded, so the work at one place is too. */
function follow(letters: Letters, steps: Step[], index: number, first: number, at: number, count = 0): number {
  const step = steps[index];
  const { codes, gaps, length } = letters;
  if (!step) return isPhrase(letters, first, at) ? at : -1;
  switch (step.type) {
    case "edge":
      return (gaps[at] ?? 0) & step.bits ? follow(letters, steps, index + 1, first, at) : -1;
    case "skip": {
      const isRunTogether = !gaps[at] && isUnbroken(letters, first, at);
      if (!gaps[at] && !isRunTogether) return -1;
      for (let to = at; to <= at + step.letters && to < length && !((gaps[to] ?? 0) & Gap.sentence); to++) {
        const end = isRunTogether || gaps[to] ? follow(letters, steps, index + 1, first, to) : -1;
        if (end >= 0) return end;
      }
      return -1;
    }
    case "words": {
      const { next, values } = step.trie;
      let best = -1;
      for (let to = at, node = 0; count < step.max && to < length;) {
        node = next[node * WIDTH + (codes[to++] ?? FOREIGN)] ?? 0;
        if (node === 0) break;
        if (values[node]) best = Math.max(best, follow(letters, steps, index, first, to, count + 1));
      }
      return best < 0 && count >= step.min ? follow(letters, steps, index + 1, first, at) : best;
    }
  }
}

function stepOf(slot: Slot): Step {
  if (slot.type !== "words") return slot;
  return {
    type: "words",
    min: slot.min,
    max: slot.max,
    trie: new Trie(slot.words.map((word) => [word, true] as const)),
  };
}

function openings({ kind, slots }: Phrase): [string, Tail][] {
  const opening = slots[0]?.type === "edge" ? slots[0].bits : 0;
  const [head, ...rest] = opening ? slots.slice(1) : slots;
  if (head?.type !== "words" || head.min === 0) throw new TypeError("A phrase must begin with words that it requires.");
  const tail = { kind, opening, steps: rest.map(stepOf) };
  return head.words.map((word) => [word, tail]);
}

/** Stands for any gap, or none. */
const ANYWHERE = 0x100;
const AHEAD = 3;

/** By the three letters that come next, the gaps after which a phrase may start. One look rules out most places. */
function startsOf({ next, values }: Trie<Tail>): Uint16Array {
  const starts = new Uint16Array(32 ** AHEAD);
  const visit = (key: number, depth: number, node: number, gaps: number): void => {
    if (depth === AHEAD) return void (starts[key] = node > 0 ? ANYWHERE : gaps);
    for (let code = 0; code < WIDTH; code++) {
      const child = depth === 0 || node > 0 ? (next[node * WIDTH + code] ?? 0) : 0;
      const opened = (values[child] ?? []).reduce((all, { opening }) => all | (opening || ANYWHERE), gaps);
      if (child > 0 || opened > 0) visit(key * 32 + code, depth + 1, child, opened);
    }
  };
  visit(0, 0, 0, 0);
  return starts;
}

function nextStart(starts: Uint16Array, { codes, gaps, length }: Letters, from: number): number {
  let at = from;
  if (at + AHEAD > length) return at;
  for (let key = ((codes[at] ?? 0) << 5) | (codes[at + 1] ?? 0); at + AHEAD <= length; at++) {
    key = ((key << 5) | (codes[at + 2] ?? 0)) & 0x7fff;
    if ((starts[key] ?? 0) & ((gaps[at] ?? 0) | ANYWHERE)) break;
  }
  return at;
}

/** Compiles phrases into a search that takes one pass. `isClaim` may turn a match down by what comes before it. */
export function matcher(
  list: readonly Phrase[],
  isClaim: (letters: Letters, match: Match) => boolean,
): (letters: Letters) => Match[] {
  const trie = new Trie(list.flatMap(openings));
  const { next, values } = trie;
  const starts = startsOf(trie);
  return (letters) => {
    const { codes, gaps, length } = letters;
    const matches: Match[] = [];
    for (let first = nextStart(starts, letters, 0); first < length; first = nextStart(starts, letters, first + 1)) {
      let best: Match | undefined;
      for (let at = first, node = 0; at < length;) {
        node = next[node * WIDTH + (codes[at++] ?? FOREIGN)] ?? 0;
        if (node === 0) break;
        const tails = values[node];
        if (!tails) continue;
        for (const { kind, opening, steps } of tails) {
          if (opening && !((gaps[first] ?? 0) & opening)) continue;
          const end = follow(letters, steps, 0, first, at);
          if (end > (best?.end ?? 0)) best = { kind, first, end };
        }
      }
      if (!best || !isClaim(letters, best)) continue;
      matches.push(best);
      first = best.end - 1;
    }
    return matches;
  };
}
