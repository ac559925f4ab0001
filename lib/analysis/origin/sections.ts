import type { State, StateReader } from "@/lib/base/state";
import { sectionCounts, sectionsOf, summariesOf, type Cut, type Section } from "@/lib/schema/records/memory";
import type { Part } from "./outline";

// The index of read content. A text adds a few sections, which never change. Each full group of them gets a summary,
// and so does each full group of summaries, so that a search passes over most of a long run unread.

const CUTS_IN_SECTION = 32;
/** More than most runs have sections, so that they store no summary. */
const GROUP = 128;
const MAX_SUMMARY = 32_768;
const DIGITS = Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", (one) =>
  one.charCodeAt(0),
);
const WIDTH = 4;

/** 24 bits of FNV-1a. Terms can be made to collide, so a hash only says where to look. */
export function hashOf(term: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  hash ^= hash >>> 24;
  return String.fromCharCode(digitOf(hash >> 18), digitOf(hash >> 12), digitOf(hash >> 6), digitOf(hash));
}

const digitOf = (bits: number): number => DIGITS[bits & 63] ?? 0;

function holds(hashes: string, hash: string): boolean {
  for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1)) if (at % WIDTH === 0) return true;
  return false;
}

/** The cuts of each section that a text makes. */
export function packed(parts: readonly Part[]): Cut[][] {
  const cuts = parts.map(({ terms, passage: { offset, text, encoding } }): Cut => {
    const hashes = terms.map(hashOf).join("");
    return encoding ? [hashes, offset, text, encoding] : [hashes, offset, text.length];
  });
  return Array.from({ length: Math.ceil(cuts.length / CUTS_IN_SECTION) }, (_, index) =>
    cuts.slice(index * CUTS_IN_SECTION, (index + 1) * CUTS_IN_SECTION),
  );
}

const numbers = (first: number, count: number): number[] => Array.from({ length: count }, (_, at) => first + at);

const sectionsAt = (state: StateReader, run: string, wanted: number[]): Section[] =>
  sectionsOf(run).requireAll(state, wanted.map(String));

function summariesAt(state: StateReader, run: string, height: number, wanted: number[]): (string | true)[] {
  const keys = wanted.map((number) => `${height}.${number}`);
  return summariesOf(run).requireAll(state, keys);
}

export function addSection(state: State, run: string, section: Section): void {
  const number = sectionCounts.get(state, run) ?? 0;
  sectionsOf(run).set(state, String(number), section);
  sectionCounts.set(state, run, number + 1);
  for (let height = 0, count = number + 1; count % GROUP === 0; height++, count /= GROUP) {
    const group = numbers(count - GROUP, GROUP);
    const lists =
      height > 0
        ? summariesAt(state, run, height, group)
        : sectionsAt(state, run, group).flatMap(({ cuts }) => cuts.map(([hashes]) => hashes));
    summariesOf(run).set(state, `${height + 1}.${count / GROUP - 1}`, summaryOf(lists));
  }
}

function summaryOf(lists: readonly (string | true)[]): string | true {
  const all = new Set<string>();
  for (const hashes of lists) {
    if (hashes === true) return true;
    for (let at = 0; at < hashes.length; at += WIDTH) all.add(hashes.slice(at, at + WIDTH));
    if (all.size > MAX_SUMMARY) return true;
  }
  return [...all].join("");
}

/** A cut, by the number of its section and its place in that. */
export type Place = [section: number, cut: number];

/** Every cut that has a hash, in the order in which they were read. */
export function* placesOf(state: StateReader, run: string, hash: string): Generator<Place> {
  function* among(height: number, group: number[]): Generator<Place> {
    if (height === 0) {
      for (const [index, { cuts }] of sectionsAt(state, run, group).entries())
        for (const [at, [hashes]] of cuts.entries()) if (holds(hashes, hash)) yield [group[index] ?? 0, at];
      return;
    }
    for (const [index, hashes] of summariesAt(state, run, height, group).entries())
      if (hashes === true || holds(hashes, hash)) yield* among(height - 1, numbers((group[index] ?? 0) * GROUP, GROUP));
  }
  const counts: number[] = [];
  for (let count = sectionCounts.get(state, run) ?? 0; count > 0; count = Math.floor(count / GROUP)) counts.push(count);
  // At each height, only those of the last group have no summary above them.
  for (const [height, count] of [...counts.entries()].reverse())
    yield* among(height, numbers(count - (count % GROUP), count % GROUP));
}
