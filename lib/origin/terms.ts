import { termOf, tokensOf, type Token } from "./tokens";

// Case after case looks for the same phrases in the same passages, so each is cut into terms once.

/** A token with what it is indexed under. */
export type Term = Token & { term: string };

const passages = new WeakMap<object, readonly Term[]>();

/** Kept for as long as the passage's record is, which is never changed in place. */
export function termsOfPassage(passage: { text: string }): readonly Term[] {
  const terms =
    passages.get(passage) ?? Array.from(tokensOf(passage.text), (token) => ({ term: termOf(token), ...token }));
  passages.set(passage, terms);
  return terms;
}

const MAX_PHRASES = 5000;
const phrases = new Map<string, readonly string[]>();

/** For the short phrases by which an operator asks for something. */
export function termsOfPhrase(phrase: string): readonly string[] {
  if (phrases.size > MAX_PHRASES) phrases.clear();
  const terms = phrases.get(phrase) ?? Array.from(tokensOf(phrase), termOf);
  phrases.set(phrase, terms);
  return terms;
}
