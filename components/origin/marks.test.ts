import fc from "fast-check";
import { expect, it } from "vitest";
import { piecesOf } from "./marks";

it("marks exactly the characters that some mark covers, and loses none", () => {
  const mark = fc.record({ start: fc.nat(40), end: fc.nat(40), tone: fc.constant("wait" as const) });
  fc.assert(
    fc.property(fc.string({ maxLength: 30 }), fc.array(mark), (text, marks) => {
      const pieces = piecesOf(text, marks);
      expect(pieces.map((piece) => piece.text).join("")).toBe(text);
      expect(pieces.flatMap((piece) => piece.text.split("").map(() => piece.tone !== undefined))).toEqual(
        text.split("").map((_, at) => marks.some(({ start, end }) => start <= at && at < end)),
      );
    }),
    { seed: 1 },
  );
});
