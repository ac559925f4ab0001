import { expect, it } from "vitest";
import { firstInstant, instantAfter } from "./dates";

it.each(["2026-03-01", " 2026/3/1 ", "1 March 2026", "1st mar 2026", "01-MAR-2026", "March 1, 2026", "Mar. 1 2026"])(
  "reads %s as a whole UTC day",
  (text) => {
    expect([firstInstant(text), instantAfter(text)]).toEqual(["2026-03-01T00:00:00.000Z", "2026-03-02T00:00:00.000Z"]);
  },
);

it.each(["2026-03-01T09:30:00.000Z", "2026-03-01 9:30", "2026-03-01t11:30+02:00", "1 March 2026, 04:30 -0500"])(
  "reads %s as one instant",
  (text) => {
    expect([firstInstant(text), instantAfter(text)]).toEqual(Array(2).fill("2026-03-01T09:30:00.000Z"));
  },
);

it.each([
  ["03/04/2026", "ambiguous"],
  ["3.4.26", "ambiguous"],
  ["2026-02-30", "no such day"],
  ["2026-13-01", "no such day"],
  ["1 Smarch 2026", "no such day"],
  ["2026-03-01 25:00", "no such time"],
  ["2026-03-01 9:30 pm", "such as"],
  ["2026-03-011", "such as"],
  ["2026-03", "such as"],
  ["", "such as"],
])("refuses %s", (text, why) => {
  expect(() => firstInstant(text)).toThrow(why);
});
