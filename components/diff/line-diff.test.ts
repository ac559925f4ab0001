import fc from "fast-check";
import { expect, it } from "vitest";
import { lineDiff, wordSpans, type Block } from "./line-diff";

const side = (blocks: Block[], without: Block["kind"]) =>
  blocks.flatMap((block) => (block.kind === without ? [] : block.lines)).join("");

const text = fc.string({
  unit: fc.constantFrom("a", "b", " ", "\t", "\n", "\r", "\r\n", "\u202e", "😀", "e\u0301"),
  maxLength: 40,
});

it("loses no character of either text", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const blocks = lineDiff(before, after);
      expect([side(blocks, "added"), side(blocks, "removed")]).toEqual([before, after]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("loses no character of a line whose words are marked", () => {
  fc.assert(
    fc.property(text, text, text, (shared, one, other) => {
      const spans = wordSpans(shared + one, shared + other);
      fc.pre(spans !== null);
      expect(spans.map((span) => span.text).join("")).toBe(shared + one);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("numbers the lines on both sides", () => {
  expect(lineDiff("a\nb\nc\n", "a\nx\ny\nc\n")).toEqual([
    { kind: "same", lines: ["a\n"], oldStart: 1, newStart: 1 },
    { kind: "removed", lines: ["b\n"], oldStart: 2, newStart: 2 },
    { kind: "added", lines: ["x\n", "y\n"], oldStart: 3, newStart: 2 },
    { kind: "same", lines: ["c\n"], oldStart: 3, newStart: 4 },
  ]);
});

it("shows a change to a line's ending alone", () => {
  expect(lineDiff("a\n", "a").map((block) => block.kind)).toEqual(["removed", "added"]);
  expect(lineDiff("a\n", "a\r\n").map((block) => block.kind)).toEqual(["removed", "added"]);
});

it("shows a huge rewrite as one replacement between the lines that stayed", () => {
  const body = (word: string) => Array.from({ length: 20_000 }, (_, n) => (n % 2 ? `${word} ${n}\n` : "\n")).join("");
  const [before, after] = [`top\n${body("old")}end\n`, `top\n${body("new")}end\n`];
  const blocks = lineDiff(before, after);
  expect(blocks.map((block) => block.kind)).toEqual(["same", "removed", "added", "same"]);
  expect([side(blocks, "added"), side(blocks, "removed")]).toEqual([before, after]);
});
