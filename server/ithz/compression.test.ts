import { expect, it } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { compressed, textOf } from "./compression";
import { DICTIONARY } from "./dictionary";

it.each(['{"value":"é"}', JSON.stringify({ value: "ü 😀 \0".repeat(5000) })])("gives a text back as it was", (text) => {
  expect(textOf(compressed(text))).toBe(text);
  expect(compressed(text).length).toBeLessThanOrEqual(Math.min(500, Buffer.byteLength(text)));
});

it("keeps the dictionary that stored blobs need", () => {
  expect(sha256(DICTIONARY)).toBe("b0ae9e58e8233f474bf57477b66d2fd700d45b03eaf6eb1872d73fe420940953");
});
