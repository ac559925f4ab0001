import canonicalize from "canonicalize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical, sameJson } from "./json";

test("canonical text is that of the reference package, for any JSON", () => {
  const agrees = fc.property(fc.jsonValue({ stringUnit: "binary", depthSize: "medium" }), (value) => {
    expect(canonical(value)).toBe(canonicalize(value));
  });
  fc.assert(agrees, { seed: 8785, numRuns: 2000 });
  const awkward = JSON.parse(
    '{"__proto__":[-0,1e21,1e-7],"10":"\\u007f\\u2028","9":"","\\ud83d\\ude00":1,"\\ufb33":2}',
  );
  expect(canonical({ awkward, gone: undefined, list: [undefined] })).toBe(canonicalize({ awkward, list: [null] }));
});

test("two values are the same exactly when their canonical texts are", () => {
  const key = fc.constantFrom("a", "0", "length", "constructor", "__proto__");
  const small = fc.anything({ key, values: [fc.constantFrom(0, -0, "0", null, undefined)], maxDepth: 2, maxKeys: 2 });
  const agrees = fc.property(small, small, (a, b) => {
    expect(sameJson({ a }, { a: b })).toBe(canonical({ a }) === canonical({ a: b }));
    expect(sameJson([a], JSON.parse(canonical([a])))).toBe(true);
  });
  fc.assert(agrees, { seed: 8785, numRuns: 3000 });
});

test.each([NaN, Infinity, undefined, 1n, "\ud800", { "\udc00": 1 }])("%o has no canonical text", (value) => {
  expect(() => canonical(value)).toThrow(/no JSON form/);
});

test("every character is spelled as the reference does, and keys are sorted however many there are", () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code).toWellFormed());
  expect(canonical(characters)).toBe(canonicalize(characters));
  for (let size = 0; size < 70; size++) {
    const object = Object.fromEntries(Array.from({ length: size }, (_, at) => [`k${(at * 37) % 101}`, at]));
    expect(canonical(object)).toBe(canonicalize(object));
  }
});
