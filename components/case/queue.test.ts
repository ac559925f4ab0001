import { expect, it } from "vitest";
import { neighbours } from "./queue";

/** A letter a hold. A capital is one that I have signed. */
const holds = (letters: string) => [...letters].map((id) => ({ id, signatures: [{ id: id < "a" ? "me" : "other" }] }));

it.each([
  ["goes both ways", "abc", "b", 1, "a", "c"],
  ["goes round after the last", "abc", "c", 2, "b", "a"],
  ["goes on from where a closed case stood", "acd", "b", 1, "a", "c"],
  ["passes what I have signed", "aBcDe", "c", 2, "a", "e"],
  ["starts at the top for a case that was never held", "ab", "x", 0, undefined, "a"],
  ["ends when nothing else awaits me", "Ab", "b", 1, undefined, undefined],
])("%s", (_, letters, id, lastAt, previous, next) => {
  expect(neighbours(holds(letters), id, lastAt, "me")).toEqual({ previous, next });
});
