import { describe, expect, it } from "vitest";
import { Overlay } from "@/lib/base/state";
import { putPack } from "@/lib/fold/constitution";
import { PAYMENTS } from "@/test/packs";
import { compare } from "./amendment";
import { Constitution, constitutionInForce } from "./constitution";
import { loadPack } from "./pack";

const link = (...sources: string[]) => new Constitution(sources.map((source) => loadPack(source, "p.yaml")));
const lineOf = (text: string, part: string) => text.split("\n").findIndex((line) => line.includes(part)) + 1;

describe("a mistake in a pack", () => {
  it.each([
    ["risk: medium", "risc: medium", 'Unknown field "risc". Did you mean "risk"?'],
    ["risk: medium", "risk: Medium", '"risk" cannot be "Medium". Did you mean "medium"?'],
    ["value: args.amount", "valeu: args.amount", 'Did you mean "value"?'],
    ["invariants:", "invariant:", 'Did you mean "invariants"?'],
    ["args.amount > 1000", "arg.amount > 1000", 'Unknown name "arg". Did you mean "args"?'],
    ["args.amount > 1000", "args.amount > > 1", "Unexpected token"],
    ["args.amount > 1000", "args.amount > 1 and args.amount < 9", "Write &&, || and !"],
    ["args.amount > 1000", "args.amount = 1000", "Compare with =="],
    ["add: paid[day(now)]", "add: paid.{to}", "a key as map[args.name]"],
    ["args.amount > 1000", "size(args) + 1", "must be true or false"],
    ["args.amount > 1000", "args.to.matches(args.p)", "needs a pattern in quotes"],
    ["args.amount > 1000", "args.to.matches('(')", "missing closing )"],
    ["after.paid.all", "after.payd.all", 'The world has no "payd". Did you mean "paid"?'],
    ["add: paid[day(now)]", "add: 1 + 1", "Expected a path"],
    ["add: paid[day(now)]", "add: paid[dy(now)]", "no matching overload"],
    ["tool: pay", "tool: pya", 'There is no tool "pya". Did you mean "pay"?'],
    ["id: blocked-payee", "id: S-4", "belongs to the core"],
    ["id: daily-limit", "id: large-payment # again", "is used twice"],
    ["approvals: 2", "approvals: 0", '"approvals" must be at least 1'],
    ["purge: { kind: destroy }", "purge: { risk: low }", '"kind" is missing'],
    ["  viewer:", "\tviewer:", "Indent with spaces"],
    ["  viewer:", "  clerk:  ", "Remove one of the two"],
  ])("%s written as %s is reported on its line", (right, wrong, message) => {
    const text = PAYMENTS.replace(right, wrong);
    const reported = (() => {
      try {
        return link(text);
      } catch (error) {
        return error.message.split("\n").find((line) => line.includes(message)) ?? error.message;
      }
    })();
    expect(reported).toContain(message);
    expect(reported).toContain(`p.yaml:${lineOf(text, wrong)}:`);
  });

  it("names a Markdown fence that was copied with the pack", () => {
    expect(() => link(`\`\`\`yaml${PAYMENTS}\`\`\`\n`)).toThrow("p.yaml:1: Remove the Markdown fence");
  });

  it.each(["", "- a list", "pack: p\nworld: { a: .inf }", 'pack: p\nabout: "\\ud800"', "pack: p\nworld: &a { b: *a }"])(
    "refuses %j as a bad pack",
    (text) => expect(() => link(text)).toThrow(expect.objectContaining({ code: "bad_pack" })),
  );

  it("refuses packs that collide", () => {
    expect(() => link(PAYMENTS, "{ pack: b, roles: { clerk: { tools: [] } } }")).toThrow(/already has a role "clerk"/);
    expect(() => link(PAYMENTS, "{ pack: b, uses: [payments], tools: { pay: { kind: read } } }")).toThrow(
      /Both "b" and/,
    );
    expect(() => link(PAYMENTS, "{ pack: b, uses: [payment] }")).toThrow(/Did you mean "payments"/);
    expect(link(PAYMENTS, "{ pack: b, tools: { pay: { kind: read } } }").packs.size).toBe(2);
  });

  it("is not a byte-order mark, CRLF or an empty section", () => {
    const saved = `\uFEFF${PAYMENTS.replaceAll("\n", "\r\n")}uses:\r\n`;
    expect(loadPack(saved).source).toEqual(loadPack(PAYMENTS).source);
  });
});

describe("an amendment", () => {
  const changes = (text: string) => compare(link(PAYMENTS), link(text), "payments");

  it.each([
    ["list_payees, pay,", "list_payees,"],
    ["viewer: { tools: [read_invoice] }", "viewer: { tools: [] }"],
    ["rules:", "passkeys: true\nrules:"],
    ["rules:", "raise: { S-3: hold }\nrules:"],
    ["rules:", "cooldownDays: 30\nrules:"],
    ["rules:", "directives: [{ forbid: example.com }]\nrules:"],
    ["[read_invoice] }", "[read_invoice], except: [pay] }"],
    ["[read_invoice] }", "[read_invoice], scope: [docs] }"],
    ["rules:", "rules:\n  - { id: more, then: note, because: More. }"],
    ["invariants:", "invariants:\n  - { id: more, must: 'true', because: More. }"],
  ])("tightens when %j becomes %j", (from, to) => {
    expect(changes(PAYMENTS.replace(from, to))).toMatchObject([{ loosens: false }]);
  });

  it.each([
    ["tools: [read_invoice] }", "tools: [read_invoice, pay] }"],
    ["tools: [read_invoice] }", "tools: [read_*] }"],
    ["  viewer: { tools: [read_invoice] }", ""],
    ["> 1000", "> 100"],
    ["rules:", "cooldownDays: 1\nrules:"],
    ["rules:", "bulk: 100\nrules:"],
    ["rules:", "sources: [pay]\nrules:"],
    ["[read_invoice] }", "[read_invoice], directives: [{ permit: example.com }] }"],
    ["[read_invoice] }", "[read_invoice], mode: observe }"],
    ["<= 5000", "<= 50000"],
    ["risk: critical", "risk: low"],
    ["card: 100", "card: 200"],
    ["tools:\n", "tools:\n  undescribed: { kind: read }\n"],
  ])("may loosen when %j becomes %j", (from, to) => {
    expect(changes(PAYMENTS.replace(from, to))).toMatchObject([{ loosens: true }]);
  });

  it("sees no change in comments or the order of grants", () => {
    expect(changes(`# a comment${PAYMENTS.replace("list_payees, pay,", "pay, list_payees,")}`)).toEqual([]);
  });
});

it.each([
  ["rules: [{ id: r, when: unheard_of, then: hold, because: B. }]", "facts, files, effects."],
  ["tools: { t: { kind: write, effects: [{ set: a, value: unheard_of, each: args.all }] } }", "effects, item."],
  ["tools: { t: { kind: write, effects: [{ set: a, value: item, each: unheard_of }] } }", "facts, files, effects."],
  ["tools: { t: { kind: read, learns: [{ set: a, value: unheard_of }] } }", "effects, result."],
  ["failure: unheard_of", "Choose from: result."],
])("suggests only names that have a value in %s", (part, ending) => {
  expect(() => loadPack(`pack: p\n${part}`)).toThrow(ending);
});

it("lists roles in the order of their own ledger's packs, whatever this process has compiled before", () => {
  for (const names of [
    ["first", "second"],
    ["second", "first"],
  ]) {
    const state = new Overlay();
    for (const [seq, name] of names.entries())
      putPack(state, `pack: ${name}\nroles: { ${name}: { tools: [] } }`, { seq, time: "", motion: null });
    expect([...constitutionInForce(state).roles.keys()]).toEqual(names);
  }
});
