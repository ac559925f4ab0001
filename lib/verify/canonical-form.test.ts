import canonicalize from "canonicalize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isCanonical } from "./canonical-form";

const unit = fc.constantFrom(...'ab19 !:,{}]"\\/\n\0\x1f\x7f\u2028\ufb33😀');
const values = fc.jsonValue({ stringUnit: unit, depthSize: "medium" });

function byReference(text) {
  try {
    // JSON.stringify would escape a lone surrogate.
    const whole = (key, value) => (`${key} ${typeof value === "string" ? value : ""}`.isWellFormed() ? value : NaN);
    return canonicalize(JSON.parse(text, whole)) === text;
  } catch {
    return false;
  }
}

test("agrees with the reference package, on canonical text and on whatever JSON an edit makes of it", () => {
  const pieces = fc.constantFrom(
    "",
    " ",
    "\t",
    "0",
    "1",
    "a",
    "-",
    ".0",
    "e0",
    "E",
    "\\",
    "\\u0061",
    "\\ud800",
    '"a":1,',
  );
  let refused = 0;
  const agrees = fc.property(values, fc.nat(), fc.nat(1), pieces, (value, place, cut, piece) => {
    const text = canonicalize(value);
    expect(isCanonical(text), text).toBe(true);
    const at = place % (text.length + 1);
    for (const other of [JSON.stringify(value), text.slice(0, at) + piece + text.slice(at + cut)]) {
      try {
        JSON.parse(other);
      } catch {
        continue;
      }
      if (!other.isWellFormed()) continue;
      expect(isCanonical(other), other).toBe(byReference(other));
      if (!isCanonical(other)) refused++;
    }
  });
  fc.assert(agrees, { seed: 8785, numRuns: 3000 });
  expect(refused).toBeGreaterThan(500);
});

test.each([
  ...['{"a":1,"a":1}', '{"\\n":1,"\\n":1}', '{"2":0,"10":0}', '{"a!":0,"a":0}', '{"b":{"a":0},"a":0}', '{"a" :0}'],
  ...['{"!":0,"\\n":0}', '{"\ufb33":0,"😀":0}', '["\\/"]', '["\\u001F"]', '["\\u000a"]', '["\\ud83d\\ude00"]'],
  ...['["\\ud800"]', "[-0]", "[1e2]", "[1e21]", "[1e999]", "[1.50]", "[9007199254740993]", "[1 ]", "[ ]", "{} "],
])("%s is not canonical", (text) => {
  expect([isCanonical(text), byReference(text)]).toEqual([false, false]);
});
