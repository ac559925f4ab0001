import { expect, it } from "vitest";
import { parseDocument } from "yaml";
import { hintAt, suggestionsAt } from "./schema-help";

const PACK = "pack: p\ntools:\n  pay:\n    kind: send\n";
const labels = (text: string) =>
  suggestionsAt(text.replace("|", ""), text.indexOf("|"), text.indexOf("|")).map(({ label }) => label);

it.each([
  [`${PACK}|`, "tests", "tools"],
  [`${PACK}    |\n    risk: low`, "targets", "kind"],
  [`${PACK}    risk: |`, "critical", "targets"],
  [`${PACK}rules:\n  - |`, "when", "kind"],
  [`${PACK}rules:\n  - { id: a, | }`, "then", "id"],
  [`${PACK}roles:\n  clerk: { tools: [|] }`, "pay", "except"],
  [`${PACK}tests:\n  - calls:\n      - { tool: pay, expect: | }`, "held", "hold"],
  [`${PACK}rules: [{ id: large }]\ntests:\n  - calls:\n      - rule: |`, "large", "pay"],
])("completes by the place (%#)", (text, offered, absent) => {
  expect(labels(text)).toContain(offered);
  expect(labels(text)).not.toContain(absent);
});

it("says what the field at the cursor means", () => {
  expect(hintAt(parseDocument(PACK), PACK.indexOf("send"))).toMatch(/^kind: destroy loses data.*One of read, write/);
});
