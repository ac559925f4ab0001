import { expect, it } from "vitest";
import { Constitution } from "./constitution";
import { misspeltArguments, misspeltTools, namedArguments } from "./misspellings";
import { loadPack } from "./pack";

it("finds each restriction that a slip makes idle, and none on a tool that is only undescribed", () => {
  const pack = loadPack(`pack: p
tools: { send_mail: { kind: send }, wipe: { kind: write } }
rules: [{ id: a, tool: [wip, "send_*", mcp__db__drop, wipes], then: deny, because: No. }]
directives: [{ forbid: x.example, tool: send_mial }]
roles:
  r:
    tools: ["*", wipes]
    except: [Wipe, wipe, WebFetch]
    directives: [{ forbid: x.example, tool: sendmail }]`);
  expect(misspeltTools(new Constitution([pack]), pack).map(({ line, message }) => `Line ${line}: ${message}`)).toEqual([
    'Line 3: No pack describes a tool "wip". Did you mean "wipe"?',
    'Line 4: No pack describes a tool "send_mial". Did you mean "send_mail"?',
    'Line 8: No pack describes a tool "Wipe". Did you mean "wipe"?',
    'Line 9: No pack describes a tool "sendmail". Did you mean "send_mail"?',
  ]);
});

it("lists each argument that a tool's fields name, once", () => {
  const { tools } = loadPack(`pack: p
tools:
  t:
    { kind: write, targets: [a.b], composed: [c], files: [{ move: d, to: e }], shell: f, workdir: g, justifiedBy: h,
      installs: { registry: npm, packages: i }, says: "{c} {j}", patch: [either, or] }`);
  expect(namedArguments(tools.get("t")!).sort().join(" ")).toBe("a.b c d e f g h i j");
});

const people = { type: "array", items: { properties: { email: {} } } };
const schema = { properties: { to: people, cc: {}, extra: { type: "object" } }, required: ["to"] };

it.each([
  ["too", schema, 'Did you mean "to"?'],
  ["to.mail", schema, 'Did you mean "email"?'],
  ["recipient", { ...schema, additionalProperties: false }, "Choose from: to, cc, extra."],
  ["constructor", schema, "Choose from: to, cc, extra."],
])("finds that the schema has no %s", (name, inputSchema, advice) => {
  expect(misspeltArguments("mail", [name], inputSchema)).toEqual([
    `The pack names an argument "${name}" that mail does not take. ${advice}`,
  ]);
});

it.each([
  ["cc", schema],
  ["to.email", schema],
  ["to.0.email", schema],
  ["*.email", schema],
  ["extra.anything", schema],
  ["bcc", { ...schema, additionalProperties: true }],
  ["bcc", { ...schema, anyOf: [{ properties: { bcc: {} } }] }],
  ["bcc", { type: "object" }],
  ["user.email", { properties: { "user.email": {} } }],
  ["bcc", undefined],
])("says nothing of %s where the schema may take it", (name, inputSchema) => {
  expect(misspeltArguments("mail", [name], inputSchema)).toEqual([]);
});
