import { expect, it } from "vitest";
import { isAnswerTo } from "./request";
import { readTrust } from "./trust";

it("notices a bundle of something else than was asked for", () => {
  const from = "2026-01-01T00:00:00.000Z";
  expect(isAnswerTo({ from: "2026-01-01T01:00:00+01:00", destructive: "true" }, { from, destructive: true })).toBe(
    true,
  );
  expect(isAnswerTo({ case: "case_1" }, { run: "run_1", case: "case_1" })).toBe(true);
  expect(isAnswerTo({ from }, { from, role: "clerk" })).toBe(false);
  expect(isAnswerTo({ from }, { from: "2026-02-01T00:00:00.000Z" })).toBe(false);
  expect(isAnswerTo({}, { run: "run_1" })).toBe(false);
});

it("tells a slip in pasting from a fault of the bundle", () => {
  const read = (fields: Record<string, string>) => readTrust((name) => fields[name] ?? "");
  expect(read({ owner: "A".repeat(64), since: "log \r\n 3\r\nroot\r\n \r\n— log sig" })).toEqual({
    owner: "a".repeat(64),
    since: "log\n3\nroot\n\n— log sig",
  });
  expect(() => read({ vkey: "log" })).toThrow("key cannot be read");
  expect(() => read({ owner: "abc" })).toThrow("64 hex digits");
  expect(() => read({ since: "log 3" })).toThrow("A checkpoint is");
});
