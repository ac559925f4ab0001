import { expect, it } from "vitest";
import { MAX_BODY_BYTES } from "@/lib/base/limits";
import { piecesOf } from "./pieces";

it("splits text so that each piece fits, and each short passage is whole in one", () => {
  const words = Array.from({ length: 200_000 }, (_, index) => `<${index}>`);
  const pieces = piecesOf(words.join(""));
  expect(pieces.length).toBeGreaterThan(1);
  expect(new Set(pieces.flatMap((piece) => piece.match(/<\d+>/g))).size).toBe(words.length);
  for (const piece of piecesOf("\0".repeat(MAX_BODY_BYTES / 4))) {
    expect(JSON.stringify(piece).length).toBeLessThan(MAX_BODY_BYTES - 32_768);
  }
});

it("cuts nothing off a long text", () => {
  expect(
    piecesOf(`${"x".repeat(9_000_000)}end`)
      .at(-1)
      ?.slice(-4),
  ).toBe("xend");
});
