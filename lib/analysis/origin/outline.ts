import { termOf, tokenAt, type Token } from "@/lib/policy/values/tokens";
import type { Channel } from "@/lib/schema/records/memory";
import { decodings } from "../scan/decode";

// The costly half of indexing a text, which needs no state.

/** A passage, and the terms that it may be found by. */
export type Part = { number: number; terms: string[]; passage: { offset: number; encoding?: string; text: string } };
type View = { text: string; start: number; encoding?: string };

// Whatever these limits leave out is found nowhere, which never allows more than finding it would.
export const MAX_TERMS = 20_000;
/** In longer content, plain lower-case words are not indexed. */
const SHORT_TEXT = 16_384;
export const POSTINGS = { operator: 16, content: 3 };

const PASSAGE_LENGTH = 400;
const CONTEXT = 80;
const BREAK = /\n|[.!?]\s/;

/** How often a term has been used in one text, counted in passages, and the last of those. */
type Use = { term: string; count: number; last: number };

export function outlineOf(whole: string, channel: Channel): Part[] {
  const isContent = channel === "content";
  // Decoded text is indexed too, so that a passage can be found. It is Tier 6 like the rest.
  const views: View[] = [{ text: whole, start: 0 }, ...(isContent ? decodings(whole) : [])];
  const everyWord = !isContent || whole.length <= SHORT_TEXT;
  const uses = new Map<string, Use>();
  // Most words come again, and are stemmed once.
  const byWord = new Map<string, Use>();
  const useOf = (token: Token): Use => {
    let use = token.kind === "word" ? byWord.get(token.key) : undefined;
    if (use) return use;
    const term = termOf(token);
    use = uses.get(term);
    if (!use) uses.set(term, (use = { term, count: 0, last: -1 }));
    if (token.kind === "word") byWord.set(token.key, use);
    return use;
  };

  const parts: Part[] = [];
  let number = 0;
  for (const { text, start, encoding } of views) {
    for (const { from, to, tokens } of passages(text)) {
      if (uses.size >= MAX_TERMS) return parts;
      const terms: string[] = [];
      for (const token of tokens) {
        if (!everyWord && isPlainWord(text, token)) continue;
        const use = useOf(token);
        if (use.last === number) continue;
        use.last = number;
        if (use.count++ < POSTINGS.content || !isContent) terms.push(use.term);
      }
      if (terms.length > 0) {
        const passage = { offset: encoding ? start : from, encoding, text: text.slice(from, to).toWellFormed() };
        parts.push({ number, terms, passage });
      }
      number++;
    }
  }
  return parts;
}

function isPlainWord(text: string, { kind, start, end }: Token): boolean {
  for (let at = start; at < end; at++) if (text.charCodeAt(at) < 97 || text.charCodeAt(at) > 122) return false;
  return kind === "word";
}

/** Cuts a text at the ends of sentences and lines where it can, and never inside a token. */
function* passages(text: string): Generator<{ from: number; to: number; tokens: Token[] }> {
  let tokens: Token[] = [];
  let from = 0;
  let end = -1;
  for (let token = tokenAt(text, 0); token; token = tokenAt(text, token.next)) {
    const length = token.start - from;
    if (end < 0) {
      from = Math.max(0, token.start - CONTEXT);
    } else if (length > 2.5 * PASSAGE_LENGTH || (length > PASSAGE_LENGTH && BREAK.test(text.slice(end, token.start)))) {
      yield { from, to: Math.min(token.start, end + CONTEXT), tokens };
      [from, tokens] = [token.start, []];
    }
    tokens.push(token);
    end = token.end;
  }
  if (end >= 0) yield { from, to: Math.min(text.length, end + CONTEXT), tokens };
}
