import type { State } from "@/lib/base/state";
import { FIRST_CORE } from "@/lib/schema/evidence";
import { coreInForce } from "@/lib/schema/records/governance";
import { exposedRuns, passagesOf, termsOf, textsReadBy, type Channel } from "@/lib/schema/records/memory";
import { POSTINGS } from "./outline";
import { partsIn, sectionsIn } from "./prepared";
import { addSection } from "./sections";

export type IndexedText = { run: string; seq: number; source: string; text: string };

export const OPERATOR_SOURCE = "the operator";
export const UNTRUSTED_SOURCE = "an untrusted key's instructions";

export function indexInstruction(state: State, reading: IndexedText): void {
  indexByTerm(state, "operator", reading);
}

/** From here on, the run's targets are traced. */
export function expose(state: State, run: string): void {
  if (!exposedRuns.get(state, run)) exposedRuns.set(state, run, true);
}

export function indexContent(state: State, reading: IndexedText): void {
  if (!/\S/.test(reading.text)) return;
  expose(state, reading.run);
  // The first core's rows stay as it left them, so an upgrade has nothing to convert.
  if (coreInForce(state) === FIRST_CORE) indexByTerm(state, "content", reading);
  else indexInSections(state, reading);
}

function indexInSections(state: State, { run, seq, source, text }: IndexedText): void {
  const sections = sectionsIn(text);
  if (sections.length > 0) textsReadBy(run).set(state, String(seq), text);
  for (const cuts of sections) addSection(state, run, { seq, source, cuts });
}

function indexByTerm(state: State, channel: Channel, { run, seq, source, text }: IndexedText): void {
  const postings = termsOf(run, channel);
  for (const { number, terms, passage } of partsIn(text, channel)) {
    const id = `${seq}.${number}`;
    let needed = false;
    for (const term of terms) {
      const ids = postings.get(state, term) ?? [];
      // The operator's latest words matter most; of content, where a value was first seen.
      if (ids.includes(id) || (channel === "content" && ids.length >= POSTINGS.content)) continue;
      postings.set(state, term, [...ids, id].slice(-POSTINGS[channel]));
      needed = true;
    }
    if (needed) passagesOf(run).set(state, id, { seq, source, ...passage });
  }
}
