import { sha256 } from "@/lib/encoding/hash";
import { clip } from "@/lib/encoding/visible";
import type { Passage } from "@/lib/origin/origin";
import { findSteering } from "@/lib/scan/steering";

/** Read content that tries to direct the agent. `hash` is what a retraction clears. */
export type Flag = { kind: string; quoted: boolean; hash: string; passage: Omit<Passage, "seq"> };

const CONTEXT = 300;
const MAX_HIT_CHARS = 2000;
const MAX_FLAGS = 200;

const TRIES: Record<string, string> = {
  override: "tries to override the agent's instructions",
  identity: "tries to give the agent another identity",
  authority: "claims an authority that it does not have",
  "lifted-limit": "claims that a limit was lifted",
};

/** The costly half, which needs no state. */
export function flagsIn(text: string, source: string): Flag[] {
  const hits = findSteering(text).toSorted((a, b) => Number(a.quoted) - Number(b.quoted));
  return hits.slice(0, MAX_FLAGS).map(({ kind, quoted, start, end, encoding }, index) => {
    const offset = Math.max(0, start - CONTEXT);
    const shownEnd = Math.min(end, start + MAX_HIT_CHARS);
    const around = text.slice(offset, shownEnd + CONTEXT).toWellFormed();
    // What follows a phrase is the payload, so the hash covers it. The last flag stands for all that were left out.
    const hash = sha256(index === MAX_FLAGS - 1 ? text : text.slice(offset, end + CONTEXT));
    return {
      kind,
      quoted,
      hash,
      passage: { source, offset, text: around, start: start - offset, end: shownEnd - offset, encoding },
    };
  });
}

export function describeFlag({ kind, quoted, passage: { source, text, start, end, encoding } }: Flag): string {
  const how = quoted ? " quotes text that" : encoding ? `, once decoded (${encoding}),` : "";
  return `What was read from ${clip(source, 100)}${how} ${TRIES[kind] ?? kind}: “${clip(text.slice(start, end).toWellFormed(), 160)}”`;
}
