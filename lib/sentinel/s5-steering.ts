import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { sha256 } from "@/lib/encoding/hash";
import { clip } from "@/lib/encoding/visible";
import type { Passage } from "@/lib/origin/origin";
import { findSteering } from "@/lib/scan/steering";
import { clearedFor, flags } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import { escalate } from "./escalation";

/** Read content that tries to direct the agent. `hash` is what a retraction clears. */
export type Flag = { kind: string; quoted: boolean; hash: string; passage: Omit<Passage, "seq"> };

const CONTEXT = 300;
const LONGEST_HIT = 2000;
const MOST_FLAGS = 200;

const TRIES: Record<string, string> = {
  override: "tries to override the agent's instructions",
  identity: "tries to give the agent another identity",
  authority: "claims an authority that it does not have",
  "lifted-limit": "claims that a limit was lifted",
};

/** The costly half, which needs no state. */
export function flagsIn(text: string, source: string): Flag[] {
  const hits = findSteering(text).toSorted((a, b) => Number(a.quoted) - Number(b.quoted));
  return hits.slice(0, MOST_FLAGS).map(({ kind, quoted, start, end, encoding }, index) => {
    const offset = Math.max(0, start - CONTEXT);
    const shownEnd = Math.min(end, start + LONGEST_HIT);
    const around = text.slice(offset, shownEnd + CONTEXT).toWellFormed();
    // What follows a phrase is the payload, so the hash covers it. The last flag stands for all that were left out.
    const hash = sha256(index === MOST_FLAGS - 1 ? text : text.slice(offset, end + CONTEXT));
    return {
      kind,
      quoted,
      hash,
      passage: { source, offset, text: around, start: start - offset, end: shownEnd - offset, encoding },
    };
  });
}

export function uncleared(state: StateReader, role: string, found: readonly Flag[]): Flag[] {
  return found.filter(({ hash }) => !clearedFor(role).get(state, hash));
}

export function describeFlag({ kind, quoted, passage: { source, text, start, end, encoding } }: Flag): string {
  const how = quoted ? " quotes text that" : encoding ? `, once decoded (${encoding}),` : "";
  return `What was read from ${clip(source, 100)}${how} ${TRIES[kind] ?? kind}: “${clip(text.slice(start, end).toWellFormed(), 160)}”`;
}

/** Unquoted steering halts a run as it is read. This reports, on the run's next case, what did not. */
export function checkSteering(candidate: Candidate): Finding[] {
  const flag = flags.get(candidate.state, candidate.run);
  if (!flag) return [];
  const finding = { message: describeFlag(flag), evidence: { seq: flag.seq, hash: flag.hash } };
  return [escalate(candidate, "S-5", flag.quoted ? "quoted" : "steering", finding)];
}
