import type { StateReader } from "@/lib/state/state";
import { withAncestors } from "./link";
import { isAffirmed } from "./negation";
import type { Passage } from "./origin";
import { passagesOf, termsOf, type Channel } from "./tables";
import { stem, termOf, tokensOf } from "./tokens";
import { termsOfPhrase, termsOfPassage, type Term } from "./terms";
import { foldPhrase, type Value } from "./value";

export type Place = { state: StateReader; run: string };

type Accepts = (passage: Passage) => boolean;

const ANCHORS = 6;

/** Where the operator named a value, or a place above it.  */
export function namedByOperator(place: Place, value: Value): Passage | undefined {
  return findWithAncestors(place, "operator", value, isAffirmed);
}

export function foundInContent(place: Place, value: Value): Passage | undefined {
  return findWithAncestors(place, "content", value, () => true);
}

/** Whether the run has met exactly this value anywhere. */
export function wasSeen(place: Place, value: Value, accepts: Accepts = () => true): boolean {
  return (["content", "operator"] as const).some((channel) => findValue(place, channel, value, accepts) !== undefined);
}

/** Where the operator used one of these words or phrases, in any inflection. */
export function askedByOperator(place: Place, phrases: readonly string[]): Passage | undefined {
  for (const phrase of phrases) {
    const wanted = termsOfPhrase(phrase);
    const passage = find(place, "operator", wanted, isAffirmed, (found) => sameTerms(found, wanted));
    if (passage) return passage;
  }
  return undefined;
}

/** Whether the operator gave a value in a sentence that uses one of the phrases. */
export function givenFor(place: Place, value: Value, phrases: readonly string[]): boolean {
  return (
    findValue(place, "operator", value, (passage) => isAffirmed(passage) && sentenceUses(passage, phrases)) !==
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

const sameTerms = (found: Term[], wanted: readonly string[]): boolean =>
  found.length === wanted.length && found.every(({ term }, index) => term === wanted[index]);

function findWithAncestors(
  place: Place,
  channel: Channel,
  { kind, key }: Value,
  accepts: Accepts,
): Passage | undefined {
  for (const one of kind === "link" || kind === "path" ? withAncestors(key) : [key]) {
    const passage = findValue(place, channel, { kind, key: one }, accepts);
    if (passage) return passage;
  }
  return undefined;
}

function findValue(place: Place, channel: Channel, value: Value, accepts: Accepts): Passage | undefined {
  const words = value.kind === "word" ? [...tokensOf(value.key)] : [];
  if (words.length > 1)
    return find(place, channel, words.map(termOf), accepts, (_, text) => foldPhrase(text) === value.key);
  return find(
    place,
    channel,
    [termOf(value)],
    accepts,
    ([token]) => token?.kind === value.kind && token.key === value.key,
  );
}

/** Reads only the passages that hold the rarest of the wanted terms. */
function find(
  { state, run }: Place,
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
