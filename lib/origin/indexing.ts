import { decodings } from "@/lib/scan/decode";
import type { State } from "@/lib/state/state";
import { exposedRuns, passagesOf, termsOf, type Channel } from "./tables";
import { termOf, tokensOf, type Token } from "./tokens";

export type Reading = { run: string; seq: number; source: string; text: string };

export const OPERATOR_SOURCE = "the operator";
export const UNTRUSTED_SOURCE = "an untrusted key's instructions";

// Whatever these limits leave out is found nowhere, which never allows more than finding it would.
const MAX_TERMS = 20_000;
/** In longer content, plain lower-case words are not indexed. */
const SHORT_TEXT = 16_384;
const POSTINGS = { operator: 16, content: 3 };

const PASSAGE_LENGTH = 400;
const CONTEXT = 80;

export function indexInstruction(state: State, reading: Reading): void {
  index(state, "operator", reading, [{ text: reading.text, start: 0 }]);
}

/** From here on, the run's targets are traced. */
export function expose(state: State, run: string): void {
  if (!exposedRuns.get(state, run)) exposedRuns.set(state, run, true);
}

/** Decoded text is indexed too, so that a passage can be found. It is Tier 6 like the rest. */
export function indexContent(state: State, reading: Reading): void {
  if (!/\S/.test(reading.text)) return;
  expose(state, reading.run);
  index(state, "content", reading, [{ text: reading.text, start: 0 }, ...decodings(reading.text)]);
}

type View = { text: string; start: number; encoding?: string };

function index(state: State, channel: Channel, { run, seq, source, text: whole }: Reading, views: View[]): void {
  const terms = termsOf(run, channel);
  const everyWord = channel === "operator" || whole.length <= SHORT_TEXT;
  const seen = new Set<string>();
  let count = 0;
  for (const { text, start, encoding } of views) {
    for (const { from, to, tokens } of passages(text)) {
      if (seen.size >= MAX_TERMS) return;
      const id = `${seq}.${count++}`;
      let needed = false;
      for (const token of tokens) {
        if (!everyWord && token.kind === "word" && /^[a-z]+$/.test(text.slice(token.start, token.end))) continue;
        const term = termOf(token);
        seen.add(term);
        const ids = terms.get(state, term) ?? [];
        // The operator's latest words matter most; of content, where a value was first seen.
        if (ids.includes(id) || (channel === "content" && ids.length >= POSTINGS.content)) continue;
        terms.set(state, term, [...ids, id].slice(-POSTINGS[channel]));
        needed = true;
      }
      const offset = encoding ? start : from;
      if (needed)
        passagesOf(run).set(state, id, { seq, source, offset, encoding, text: text.slice(from, to).toWellFormed() });
    }
  }
}

/** Cuts a text at the ends of sentences and lines where it can, and never inside a token. */
function* passages(text: string): Generator<{ from: number; to: number; tokens: Token[] }> {
  let tokens: Token[] = [];
  let from = 0;
  for (const token of tokensOf(text)) {
    const end = tokens.at(-1)?.end;
    if (end === undefined) {
      from = Math.max(0, token.start - CONTEXT);
    } else {
      const gap = text.slice(end, token.start);
      const length = token.start - from;
      if (length > 2.5 * PASSAGE_LENGTH || (length > PASSAGE_LENGTH && /\n|[.!?]\s/.test(gap))) {
        yield { from, to: Math.min(token.start, end + CONTEXT), tokens };
        [from, tokens] = [token.start, []];
      }
    }
    tokens.push(token);
  }
  const end = tokens.at(-1)?.end;
  if (end !== undefined) yield { from, to: Math.min(text.length, end + CONTEXT), tokens };
}
