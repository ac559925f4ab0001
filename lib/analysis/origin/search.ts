import type { StateReader } from "@/lib/base/state";
import { withAncestors } from "@/lib/policy/values/link";
import { stem, termOf, tokensOf, type Token } from "@/lib/policy/values/tokens";
import { foldPhrase } from "@/lib/policy/values/value";
import type { Origin, Passage, Target, Value } from "@/lib/schema/origin";
import { factsOf, leadsOf, passagesOf, termsOf, writtenBy, type Channel } from "@/lib/schema/records/memory";
import { idOfValue } from "./facts";
import { isAffirmed } from "./negation";

/** Where to look for what one run was told, has read and has written. */
export type RunMemory = { state: StateReader; run: string };

type Accepts = (passage: Passage) => boolean;

const ANCHORS = 6;

/** Where the operator named a value, or a place above it.  */
export function namedByOperator(memory: RunMemory, value: Value): Passage | undefined {
  return findWithAncestors(memory, "operator", value, isAffirmed);
}

export function foundInContent(memory: RunMemory, value: Value): Passage | undefined {
  return findWithAncestors(memory, "content", value, () => true);
}

/** Where the run read this very value, and no place above it. */
export function foundExactly(memory: RunMemory, value: Value, accepts: Accepts): Passage | undefined {
  return findValue(memory, "content", value, accepts);
}

/** Fewer are a name or a title. */
const FEWEST_WORDS_AROUND = 4;
/** Where a field of JSON, YAML or a table ends. */
const FIELD_END = /["']\s*[:,]\s*["'\d[{]|,\s*"|[{}|\t]|\n(?=\s*(?:- |[\w ]{1,30}:))/;

/** Where the value stands inside somebody's sentence, and not as a field of its own. That is how it would be dictated. */
export function foundInProse(memory: RunMemory, value: Value): Passage | undefined {
  return findValue(memory, "content", value, ({ text, start, end }) => {
    const [before, after] = [text.slice(0, start).split(FIELD_END).at(-1), text.slice(end).split(FIELD_END)[0]];
    return (`${before ?? ""} ${after ?? ""}`.match(/\p{L}{2,}(?=[ ,.!?]|$)/gu)?.length ?? 0) >= FEWEST_WORDS_AROUND;
  });
}

/** Whether the operator has used a word, in any of its forms. */
export const operatorUsed = ({ state, run }: RunMemory, word: string): boolean =>
  termsOf(run, "operator").get(state, stem(word)) !== undefined;

/** Whether the run has met exactly this value anywhere. */
export function wasSeen(memory: RunMemory, value: Value, accepts: Accepts = () => true): boolean {
  return (["content", "operator"] as const).some((channel) => findValue(memory, channel, value, accepts) !== undefined);
}

/** Whether the operator gave a value in a sentence that uses one of the phrases. */
export function givenFor(memory: RunMemory, value: Value, phrases: readonly string[]): boolean {
  return (
    findValue(memory, "operator", value, (passage) => isAffirmed(passage) && sentenceUses(passage, phrases)) !==
    undefined
  );
}

function sentenceUses({ text, start, end }: Passage, phrases: readonly string[]): boolean {
  const before =
    text
      .slice(0, start)
      .split(/[.!?]\s|\n\n/)
      .at(-1) ?? "";
  const [after = ""] = text.slice(end).split(/[.!?]\s|\n\n/);
  const stems = (words: string): string => ` ${[...tokensOf(words)].map(({ key }) => stem(key)).join(" ")} `;
  return phrases.some((phrase) => stems(`${before} ${after}`).includes(stems(phrase)));
}

function findWithAncestors(
  memory: RunMemory,
  channel: Channel,
  { kind, key }: Value,
  accepts: Accepts,
): Passage | undefined {
  for (const one of kind === "link" || kind === "path" ? withAncestors(key) : [key]) {
    const passage = findValue(memory, channel, { kind, key: one }, accepts);
    if (passage) return passage;
  }
  return undefined;
}

function findValue(memory: RunMemory, channel: Channel, value: Value, accepts: Accepts): Passage | undefined {
  const words = value.kind === "word" ? [...tokensOf(value.key)] : [];
  if (words.length > 1)
    return find(memory, channel, words.map(termOf), accepts, (_, text) => foldPhrase(text) === value.key);
  return find(
    memory,
    channel,
    [termOf(value)],
    accepts,
    ([token]) => token?.kind === value.kind && token.key === value.key,
  );
}

/** Reads only the passages that hold the rarest of the wanted terms. */
function find(
  { state, run }: RunMemory,
  channel: Channel,
  wanted: readonly string[],
  accepts: Accepts,
  matches: (tokens: Term[], text: string) => boolean,
): Passage | undefined {
  const postings = wanted.slice(0, ANCHORS).map((term) => termsOf(run, channel).get(state, term));
  const [ids = []] = postings.filter((list) => list !== undefined).sort((a, b) => a.length - b.length);
  for (const id of channel === "operator" ? ids.toReversed() : ids) {
    const passage = passagesOf(run).require(state, id);
    const tokens = termsOfPassage(passage);
    for (const [index, { start }] of tokens.entries()) {
      const span = tokens.slice(index, index + wanted.length);
      const end = span.at(-1)?.end ?? start;
      if (!matches(span, passage.text.slice(start, end))) continue;
      const found = { start, end, ...passage };
      if (accepts(found)) return found;
    }
  }
  return undefined;
}

// Case after case looks for the same phrases in the same passages, so each is cut into terms once.

/** A token with what it is indexed under. */
type Term = Token & { term: string };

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

/** The highest tier that a value is found in. */
export function originOf(memory: RunMemory, value: Target, onlyReads: boolean): Origin {
  const named = namedByOperator(memory, value);
  if (named) return { from: "operator", passage: named };
  const fact = factsOf(memory.run).get(memory.state, idOfValue(value));
  if (fact) return { from: "fact", passage: fact };
  // The link must be exactly as it was read, so following it carries nothing out. Once followed, it may be cited.
  const mayLead = onlyReads || (value.inMessage && writtenBy(memory.run).get(memory.state, idOfValue(value)));
  const lead = mayLead ? leadsOf(memory.run).get(memory.state, idOfValue(value)) : undefined;
  if (lead) return { from: "lead", passage: lead };
  const read = foundInContent(memory, value);
  return read ? { from: "content", passage: read } : { from: "nowhere" };
}
