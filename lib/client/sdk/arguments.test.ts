import { expect, it } from "vitest";
import { snapshotOf } from "./arguments";

it("reads each value once, so that the tool gets what was judged", () => {
  let reads = 0;
  const args = Object.defineProperty({}, "amount", { enumerable: true, get: () => ++reads });
  expect(snapshotOf(args)).toEqual({ given: { amount: 1 }, judged: { amount: 1 } });
});

it("gives the tool a date, and the gate its text", () => {
  const on = new Date(0);
  const { given, judged } = snapshotOf({ on, note: undefined });
  on.setFullYear(2000);
  expect(given).toEqual({ on: new Date(0) });
  expect(judged).toStrictEqual({ on: "1970-01-01T00:00:00.000Z" });
});

it("shows the gate a key named __proto__", () => {
  const text = '{"__proto__":{"to":"x"}}';
  const { given, judged } = snapshotOf(JSON.parse(text));
  expect(JSON.stringify(judged)).toBe(text);
  expect((given as any).to).toBeUndefined();
});

it.each([
  [NaN],
  [1n],
  [new Set([1])],
  [new URL("https://example.org")],
  [() => 1],
  [new Date(NaN)],
  [Buffer.from("a")],
])("refuses %s, and names the argument", (value) => {
  expect(() => snapshotOf({ list: [{ value }] })).toThrow('"list.0.value" is not JSON');
});

it("refuses a cycle", () => {
  const args: any = {};
  args.self = args;
  expect(() => snapshotOf(args)).toThrow("nest at most 64 deep");
});
