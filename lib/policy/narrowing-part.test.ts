import { expect, it } from "vitest";
import { parse } from "yaml";
import { compare } from "./amendment";
import { Constitution } from "./constitution";
import { narrowingPart } from "./narrowing-part";
import { loadPack } from "./pack";

const BEFORE = `pack: p
# Why it is so.
tools: { read_file: { kind: read }, pay: { kind: send }, purge: { kind: destroy } }
rules:
  - { id: old, tool: pay, then: hold, because: Old. }
roles:
  clerk: { tools: [read_file, pay] }
`;
const of = (source: string) => new Constitution([loadPack(source)]);
const changesOf = (source: string) => compare(of(BEFORE), of(source), "p");
const partOf = (after: string) => narrowingPart([BEFORE], after);

it("takes what narrows, leaves what may loosen, and keeps the comments", () => {
  const after = BEFORE.replace("id: old", "id: new").replace("[read_file, pay]", "[read_file, purge]");
  const part = partOf(`${after}passkeys: true\ncooldownDays: 0\n`);
  expect(changesOf(part).map(({ says }) => says)).toEqual([
    "Lets only passkeys sign.",
    "Adds the rule new: Old.",
    "Takes pay from clerk.",
  ]);
  expect(part).toContain("# Why it is so.");
});

it("takes no tool that the draft grants by a wider name", () => {
  const part = partOf(BEFORE.replace("[read_file, pay]", "[read_*]"));
  expect(parse(part).roles.clerk.tools).toEqual(["read_file"]);
});

it("leaves a new rule with the state or the tool that it needs", () => {
  const withRule = (rule: string) =>
    BEFORE.replace("rules:", `rules:\n  - { id: new, ${rule}, then: deny, because: New. }`);
  expect(partOf(`${withRule("when: args.odd")}world: { frozen: false }`)).toContain("id: new");
  expect(partOf(`${withRule("when: before.frozen")}world: { frozen: false }`)).toBeUndefined();
  expect(partOf(withRule("tool: mail").replace("tools: {", "tools: { mail: { kind: send },"))).toBeUndefined();
});
