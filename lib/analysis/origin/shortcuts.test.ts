import fc from "fast-check";
import { expect, test } from "vitest";
import { mayHoldAddress, termOf, tokenAt, tokensOf } from "@/lib/policy/values/tokens";
import { isAddress } from "@/lib/policy/values/value";
import { termsOfPassage, termsOfPhrase } from "./search";

const PIECES = "example org com www localhost https mailto 10 80 pay Paying é _ - + % . . : / // @ ' , ? # \\".split(
  " ",
);
const texts = fc.array(fc.constantFrom(...PIECES, " ", "\n"), { maxLength: 8 }).map((pieces) => pieces.join(""));
const RUNS = { seed: 8, numRuns: 5000 };

test("the quick test for addresses rules out no text that holds one", () => {
  const withAddress = fc.sample(texts, RUNS).filter((text) => [...tokensOf(text)].some(isAddress));
  expect(withAddress.length).toBeGreaterThan(100);
  expect(withAddress.filter((text) => !mayHoldAddress(text))).toEqual([]);
});

test("a plain word is read as the whole pattern would read it", () => {
  const tokens = (text: string, quick: boolean, from = 0) => {
    const token = tokenAt(text, from, quick);
    return token ? [token, ...tokens(text, quick, token.next)] : [];
  };
  const more = ["NL91 ", "1234 ", "10.1234/", "C:\\", "~", '"', "[", "n", "😀", "a".repeat(299)];
  const mixed = fc.array(fc.oneof(texts, fc.constantFrom(...more)), { maxLength: 4 }).map((parts) => parts.join(""));
  for (const text of fc.sample(mixed, RUNS)) expect(tokens(text, true)).toEqual(tokens(text, false));
});

test("a scan goes on from its own place while another text is scanned", () => {
  const text = "Pay sam@example.org, then open example.org/bills.";
  const interrupted = Array.from(tokensOf(text), (token) => {
    expect([...tokensOf("one two three")]).toHaveLength(3);
    return token;
  });
  expect(interrupted).toEqual([...tokensOf(text)]);
  expect(interrupted).toHaveLength(5);
});

test("remembered terms are those of a fresh scan", () => {
  for (const text of fc.sample(texts, { ...RUNS, numRuns: 500 })) {
    const [passage, fresh] = [{ text }, Array.from(tokensOf(text), termOf)];
    for (let time = 0; time < 2; time++) {
      expect(termsOfPhrase(text)).toEqual(fresh);
      expect(termsOfPassage(passage).map(({ term }) => term)).toEqual(fresh);
    }
  }
});
