import { expect, it } from "vitest";
import { contentOf, joined } from "./content";

const loop: any = { name: "a" };
loop.self = loop;
const shared = { n: 1 };

it.each([
  ["nothing", undefined, null],
  ["a big integer", { id: 10n ** 20n }, { id: "100000000000000000000" }],
  ["a cycle", loop, { name: "a", self: "[circular]" }],
  ["one object twice", [shared, shared], [{ n: 1 }, { n: 1 }]],
  ["a map of sets", new Map([["to", new Set(["ann"])]]), [["to", ["ann"]]]],
  ["text in a buffer", { body: Buffer.from("héllo") }, { body: "héllo" }],
  ["other bytes", new Uint8Array([255, 0]), "[binary content, 2 bytes, not kept]"],
  ["an error", [new RangeError("Too far.")], ["RangeError: Too far."]],
  ["a value that throws", { toJSON: () => JSON.parse("") }, expect.stringContaining("[no JSON form: ")],
])("reports %s", (_, value, result) => {
  expect(contentOf(value)).toEqual({ result, rest: [] });
});

it("reports as text what nests too deep for a request", () => {
  const nested = (depth: number) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
  expect(contentOf(JSON.parse(nested(62))).result).toBeInstanceOf(Array);
  expect(contentOf(JSON.parse(nested(63))).result).toBe(nested(63));
});

it("joins bytes that split a character", () => {
  const bytes = Buffer.from("é");
  expect(joined([bytes.subarray(0, 1), bytes.subarray(1)])).toBe("é");
});
