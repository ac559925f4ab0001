import fc from "fast-check";
import { expect, it } from "vitest";
import { HOSTILE_TEXTS } from "@/test/hostile-texts";
import { eachRun, runOf } from "./search";
import { findCredentials } from "@/lib/analysis/scan/credentials";
import { decodings } from "@/lib/analysis/scan/decode";
import { findMachineDetails } from "@/lib/analysis/scan/machine";
import { findPersonalData } from "@/lib/analysis/scan/personal";
import { findSteering } from "@/lib/analysis/scan/steering";

it.each(Object.entries(HOSTILE_TEXTS))("hits are sorted, apart and inside the text: %s", (_, make) => {
  const text = make(20_000);
  for (const scan of [findCredentials, findMachineDetails, findPersonalData, findSteering]) {
    const hits = scan(text);
    const misplaced = hits.filter(
      ({ start, end }, i) => start < (hits[i - 1]?.end ?? 0) || end <= start || end > text.length,
    );
    expect(misplaced).toEqual([]);
  }
  expect(decodings(text).reduce((sum, decoded) => sum + decoded.text.length, 0)).toBeLessThan(4 * text.length);
});

it.each(["a", "1", "eyJ", "\u200b", "я"])(
  "a run of %j that is millions long does not overflow the regex stack",
  (unit) => {
    const text = `token=${unit.repeat(6_000_000 / unit.length)}`;
    for (const scan of [findCredentials, findMachineDetails, findPersonalData, findSteering])
      expect(scan(text)).toEqual([]);
  },
);

it("finds the runs that a pattern does", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "b", " ", "é"), maxLength: 30 });
  for (const text of fc.sample(texts, { seed: 3, numRuns: 1000 })) {
    const found: unknown[] = [];
    eachRun(text, runOf(/[ab]/, 3), (run, start) => void found.push([run, start]));
    expect(found).toEqual(Array.from(text.matchAll(/[ab]{3,}/g), (match) => [match[0], match.index]));
  }
});
