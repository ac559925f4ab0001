import { expect, it } from "vitest";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { atItsLine, reviewPack } from "./review";
import { prepareSetting } from "./setting";

function review(text: string) {
  const pack = loadPack(`pack: p\n${text}`);
  const { mistakes, warnings } = reviewPack(new Constitution([pack]), pack);
  return { mistakes: mistakes.map(atItsLine), warnings: warnings.map(atItsLine) };
}
const tool = (fields: string) => `tools:\n  pay: { kind: send, ${fields} }\n`;
const rule = (when: string) => `rules: [{ id: r, tool: pay, when: '${when}', then: deny, because: B. }]\n`;
const tested = (args: string) => `tests: [{ name: t, calls: [{ tool: pay, args: ${args}, expect: held }] }]`;

it.each([
  [tool('says: "Pay {to}", targets: [too]'), 3, "too", "to"],
  [tool("targets: [too]"), 3, "too", "to"],
  [tool("targets: [recipeint]"), 3, "recipeint", "recipient"],
  [tool("targets: [to, payeId]") + tested("{ to: a, payee_id: b }"), 3, "payeId", "payee_id"],
  [tool('says: "{body}", composed: [bdoy]'), 3, "bdoy", "body"],
  [tool('says: "{path}", files: [{ write: pth }]'), 3, "pth", "path"],
  [tool('says: "{command}", shell: comand'), 3, "comand", "command"],
  [tool('says: "{amount}"') + rule("args.?amont.orValue(0) > 5"), 4, "amont", "amount"],
  [tool('says: "{amont}"') + tested("{ amount: 1 }"), 3, "amont", "amount"],
])("warns of a misspelt argument (%#)", (text, line, name, meant) => {
  expect(review(text).warnings).toEqual([expect.stringMatching(`^Line ${line}: .*"${name}".*mean "${meant}"`)]);
});

it("warns of targets that no test gives", () => {
  expect(review(tool("targets: [payee]") + tested("{ to: a }")).warnings).toEqual([
    expect.stringContaining("give: to."),
  ]);
});

it.each([
  "targets: [to, cc, bcc]",
  "targets: [urls]",
  'says: "{line1}", composed: [line2]',
  'says: "{to.name}", targets: [to.id]',
])("takes %s as meant", (fields) => expect(review(tool(fields)).warnings).toEqual([]));

const WORLD =
  'world: { cap: "5,000", zip: "1011", accounts: { a: { left: "7", id: "42" } }, fees: ["1"] }\nrun: { sent: "0" }\n';

it.each([
  [tool("") + rule("args.amount > before.cap"), "world.cap"],
  [tool("") + rule("after.accounts.exists(k, after.accounts[k].left - 1 < 0)"), "world.accounts.a.left"],
  [tool("") + rule("cel.bind(a, before.accounts[args.from], a.left == 0)"), "world.accounts.a.left"],
  [tool("") + rule("sum(before.fees) > 3"), "world.fees.0"],
  [tool("") + rule("before.fees.exists(f, f + args.amount > 3)"), "world.fees.0"],
  [tool('effects: [{ add: "accounts[args.from].left", value: 1 }]'), "world.accounts.a.left"],
  [tool("effects: [{ add: run.sent, value: 1 }]"), "run.sent"],
])("finds a number in quotes that the pack reckons with (%#)", (text, place) => {
  expect(review(WORLD + text).mistakes).toEqual([expect.stringMatching(`^Line [23]: ${place} is the text`)]);
});

it("leaves digits in quotes that are used as text, and refuses a world file's that are not", () => {
  const text = WORLD + tool("") + rule('args.zip == before.zip && before.zip + args.x > "1" && double(before.cap) > 1');
  expect(review(text).mistakes).toEqual([]);
  const pack = {
    file: "p",
    text: `pack: p\n${tool("")}${rule("args.amount > before.cap")}roles: { r: { tools: [pay] } }`,
  };
  expect(() => prepareSetting([pack], { world: { cap: "9" } })).toThrow('world.cap is the text "9"');
});

it("warns of a permit that names nothing in particular", () => {
  const warned = (target: string) => review(`directives: [{ permit: "${target}" }]`).warnings.length;
  expect(["*", "**", "https://*", "*@*", "/*", "*.com", "Bash(*)"].map(warned)).toEqual(Array(7).fill(1));
  expect(["*@a.example", "docs/*", "git push*", "*.md"].map(warned)).toEqual([0, 0, 0, 0]);
});
