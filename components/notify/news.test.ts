import { expect, it } from "vitest";
import { newsSince } from "./news";

const items = (...seconds: number[]) => seconds.map((n) => ({ id: `case_${n}`, time: `2026-01-01T00:00:0${n}Z` }));

it("finds what arrived, also when it is stamped earlier than what is known", () => {
  expect(newsSince({ items: items(5), more: false }, items(6, 5, 4))).toEqual(items(6, 4));
  expect(newsSince({ items: [], more: false }, items(1))).toEqual(items(1));
});

it("passes over old items that move up into a full page", () => {
  expect(newsSince({ items: items(5, 4, 3), more: true }, items(6, 3, 2))).toEqual(items(6));
});
