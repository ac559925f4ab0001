import { parse } from "jsonc-parser";
import { expect, it } from "vitest";
import { editJson, LENIENT } from "./edit-json";
import { withHooks, withoutHooks } from "./entries";

function read(text: string) {
  const errors = [];
  const value = parse(text, errors, LENIENT);
  expect(errors).toEqual([]);
  return value;
}
const connected = (text: string, wait = 100) =>
  withHooks(read(text), { client: "gemini", settings: "", keyFile: "k" }, { program: ["countersign-hook.cjs"], wait });

it.each([
  "{}",
  '{"a":1,"b":[1.50,null]}',
  '// Mine\n{\n\t"a": "//", // why\n\t"b": 1 // and why\n}\n// The end',
  '{\n  "a": [1, 2,], /* one, two */\n}\n',
  '{\n  // "a": 1\n}\n',
  '{\n  "hooks": {\n    // none yet\n  }\n}\n',
  '{\n  "hooks": {\n    "BeforeTool": [\n      { "hooks": [{ "command": "lint" }] } // lints\n    ],\n  },\n  "z": 1\n}\n',
])("adds the hooks to %j, changes them, and gives the same text back", (before) => {
  let text = before;
  for (const wait of [100, 5]) {
    text = editJson(text, connected(text, wait));
    expect(read(text)).toEqual(connected(before, wait));
  }
  expect(editJson(text, withoutHooks(read(text)))).toBe(before);
});

it.each([
  ['{\n  "a": 1 // why\n}', { a: 1, b: [2] }, '{\n  "a": 1, // why\n  "b": [\n    2\n  ]\n}'],
  ["[ // first\n 1, 2 /* second */, 3]", [2, 3], "[ // first\n  2 /* second */, 3]"],
  ["[1, // first\n 2]", [1], "[1 // first\n ]"],
  ['{"a": 1, "a": 2}', { a: 3 }, '{"a": 1, "a": 3}'],
])("makes %j mean %j", (before, wanted, after) => expect(editJson(before, wanted)).toBe(after));
