import { expect, it } from "vitest";
import { excerptEnd } from "./excerpt";

it.each([
  ["keeps short text whole", "abc", 10, 2, 3],
  ["keeps empty text", "", 10, 2, 0],
  ["cuts by characters", "abcdef", 4, 2, 4],
  ["cuts by lines, so that blank ones cannot push text out of view", "a\n\n\n\nb", 10, 2, 2],
  ["does not split a surrogate pair", "a😀b", 2, 2, 3],
])("%s", (_, text, chars, lines, end) => {
  expect(excerptEnd(text, chars, lines)).toBe(end);
});
