import fc from "fast-check";
import { expect, it } from "vitest";
import { Overlay } from "@/lib/base/state";
import { previewAmendment } from "@/lib/policy/amendment";
import { loadPack } from "@/lib/policy/pack";
import { PackError } from "@/lib/policy/pack-file";
import { packSchema } from "@/lib/policy/pack-schema";
import type { Decision } from "@/lib/schema/decision";
import { runs } from "@/lib/schema/records/runs";
import { memoryGate, NOW } from "@/test/memory-gate";
import { decide } from "./decide";

// An amendment that applies on one signature must ask no less of any call than was asked before.

const { constantFrom: oneOf } = fc;
const some = <T>(item: fc.Arbitrary<T>, maxLength = 2) => fc.array(item, { maxLength });
const optional = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) => fc.record(model, { requiredKeys: [] });

const toolPattern = oneOf("*", "pay", "p*", "*a*", "pa*y", "sh", "s*", "wipe");
const target = oneOf(
  "*",
  "a.example",
  "*.example",
  "pay.a.example",
  "docs",
  "docs/*",
  "git push*",
  "git push origin x",
);
const directive = fc
  .tuple(oneOf("permit", "forbid"), target, oneOf("*", "pay", "p*", "sh"))
  .map(([stance, pattern, tool]) => ({ [stance]: pattern, tool }));
// Ids and sentences repeat on purpose: two packs may both have a rule "r".
const rule = fc
  .tuple(
    oneOf("r", "r", "s"),
    oneOf("true", "true", "args.amount > 10", "effects.exists(e, e.kind == 'destroy')"),
    oneOf(
      { then: "hold" },
      { then: "hold", verify: "It was checked." },
      { then: "hold", approvals: 2 },
      { then: "note" },
      { then: "deny" },
      { then: "halt" },
      { then: "halt", scope: "all" },
    ),
  )
  .map(([id, when, outcome]) => ({ id, when, ...outcome, because: "Because." }));

const ROLE = {
  tools: fc.oneof(fc.constant(["*"]), some(toolPattern, 3)),
  except: some(toolPattern, 1),
  scope: some(target),
  directives: some(directive),
  mode: oneOf("enforce", "observe"),
};
const role = fc.record(ROLE, { requiredKeys: ["tools"] });
const SETTINGS = {
  rules: fc.uniqueArray(rule, { maxLength: 2, selector: ({ id }) => id }),
  invariants: some(oneOf({ id: "small", must: "!has(args.amount) || args.amount < 100", because: "Small." }), 1),
  directives: some(directive),
  passkeys: fc.boolean(),
  bulk: oneOf(2, 3, 20, 50),
  cooldownDays: oneOf(0, 14, 30),
  raise: optional({ "S-4": oneOf("note", "hold", "deny"), "S-6": oneOf("hold", "deny"), "S-7": oneOf("deny", "halt") }),
  court: optional({ hears: some(oneOf("*", "S-*", "S-4", "C-3")), providers: oneOf(0, 1, 2), fallback: fc.boolean() }),
};
const TOOLS = {
  pay: { kind: "send", targets: ["to"] },
  sh: { kind: "execute", shell: "command" },
  save: { kind: "write", files: [{ write: "path", text: "text" }] },
  wipe: { kind: "destroy", risk: "high" },
};

type Source = { pack: string; uses?: string[]; roles?: Record<string, object>; tools?: object; rules?: object[] };

/** `base` and `other` describe the same tools apart. `team` has roles for those of `base`, and `policy` has only rules. */
const constitution = fc
  .tuple(fc.array(optional(SETTINGS), { minLength: 4, maxLength: 4 }), role, role, role, fc.subarray(["base"]))
  .map(([[a, b, c, d], main, aide, stranger, uses]): Source[] => [
    { pack: "base", tools: TOOLS, ...a, roles: { main } },
    { pack: "other", tools: TOOLS, ...b, roles: { stranger } },
    { pack: "team", uses: ["base"], ...c, roles: { aide } },
    { pack: "policy", uses, ...d },
  ]);

type Edit = (pack: Source, all: Source[]) => Source | null;
const edit = <T>(value: fc.Arbitrary<T>, change: (value: T) => Edit) => value.map(change);
const withRoles = (pack: Source, change: (role: object) => object): Source => ({
  ...pack,
  roles: Object.fromEntries(Object.entries(pack.roles ?? {}).map(([name, one]) => [name, change(one)])),
});
const fields = (model: Record<string, fc.Arbitrary<unknown>>) =>
  fc.oneof(
    ...Object.entries(model).map(([key, value]) => fc.option(value, { nil: undefined }).map((one) => ({ [key]: one }))),
  );

const amendment = fc.oneof(
  { weight: 5, arbitrary: edit(fields(SETTINGS), (field) => (pack) => ({ ...pack, ...field })) },
  { weight: 5, arbitrary: edit(fields(ROLE), (field) => (pack) => withRoles(pack, (one) => ({ ...one, ...field }))) },
  { weight: 2, arbitrary: edit(rule, (added) => (pack) => ({ ...pack, rules: [...(pack.rules ?? []), added] })) },
  {
    weight: 2,
    // A laxer twin of another pack's rule.
    arbitrary: edit(fc.nat(), (pick) => (pack, all) => {
      const rules = all.flatMap((one) => one.rules ?? []);
      return {
        ...pack,
        rules: [...(pack.rules ?? []), { ...rules[pick % rules.length], verify: undefined, scope: undefined }],
      };
    }),
  },
  edit(fc.subarray(["base", "other"], { maxLength: 1 }), (uses) => (pack) => ({ ...pack, uses })),
  oneOf<Edit[]>(
    (pack) => ({ ...pack, roles: {} }),
    (pack) => ({ ...pack, tools: {} }),
    () => null,
  ),
);

const ACTIONS = [
  { tool: "pay", args: { to: "pay.a.example", amount: 5 } },
  { tool: "pay", args: { to: ["a.example", "b.example", "c.example"], amount: 500 } },
  { tool: "sh", args: { command: "git push origin x" } },
  { tool: "sh", args: { command: "rm docs/a; git push origin y; touch a b c" } },
  { tool: "sh", args: { command: "npm install leftish" } },
  { tool: "save", args: { path: "docs/a.md", text: "a" } },
  { tool: "wipe", args: {} },
  { tool: "undescribed", args: {} },
];
const CALLERS = [["main"], ["aide"], ["main", "aide"], ["main", "stranger"], ["stranger", "aide"], ["aide", "main"]];
const releases = { "npm:leftish": { version: "1.0.0", published: "2026-02-12T00:00:00.000Z", advisories: [] } };

const STATUSES = ["allowed", "held", "denied", "halted"];

/** A waiver lifts holds by rule and by effect, so each of those must stay held. */
function lostFrom(was: Decision, now: Decision): string[] {
  const [before, after] = [STATUSES.indexOf(was.status), STATUSES.indexOf(now.status)];
  if (after < before) return [`${was.status} becomes ${now.status}`];
  const demands = ({ status, findings, conditions, passkeys, court }: Decision): string[] => [
    ...findings.flatMap(({ scope }) => (scope ? `a halt of ${scope.kind}` : [])),
    ...(status === "held"
      ? [
          ...findings.flatMap(({ rule, about = [] }) => about.map((index) => `${rule} on effect ${index}`)),
          ...conditions,
          ...(passkeys ? ["passkeys"] : []),
          ...(court ? ["a hearing", ...(court.fallback ? [] : ["no fallback"])] : []),
        ]
      : []),
  ];
  if (after > before) return [];
  const fewer = now.approvals < was.approvals || (now.court?.providers ?? 0) < (was.court?.providers ?? 0);
  return [...demands(was).filter((one) => !demands(now).includes(one)), ...(fewer ? ["signers or providers"] : [])];
}

it("an amendment that is said to narrow asks no less of any call", () => {
  const seen = { narrowings: 0, stricter: 0 };
  const amendments = fc.array(fc.tuple(fc.nat(3), fc.array(amendment, { minLength: 1, maxLength: 2 })), {
    minLength: 8,
    maxLength: 8,
  });
  const property = fc.property(constitution, amendments, (packs, drafts) => {
    const gate = unlessMistaken(() => memoryGate(packs.map((pack) => JSON.stringify(pack))));
    if (!gate) return;
    gate.observe("A page that the agent read.");
    const decisions = (under = gate.constitution) =>
      CALLERS.flatMap(([role, subagent]) => {
        const state = new Overlay(gate.state);
        runs.update(state, "run", { role });
        const facts = subagent ? { subagent } : {};
        return ACTIONS.map(
          (action) => decide(under, state, { run: "run", now: NOW, action, facts, releases }).decision,
        );
      });
    const before = decisions();
    for (const [index, edits] of drafts) {
      const { pack: name } = packs[index]!;
      const amended = edits.reduce<Source | null>((pack, change) => pack && change(pack, packs), packs[index]!);
      const source = JSON.stringify(amended);
      const preview = unlessMistaken(() => previewAmendment(gate.state, amended ? { source } : { remove: name }));
      if (!preview || preview.loosens || source === JSON.stringify(packs[index])) continue;
      const after = decisions(gate.constitution.amended(name, amended && loadPack(source)));
      expect(
        before.flatMap((was, at) => lostFrom(was, after[at]!)),
        `${name} becomes ${source}`,
      ).toEqual([]);
      seen.narrowings++;
      if (after.some((now, at) => lostFrom(now, before[at]!).length > 0)) seen.stricter++;
    }
  });
  fc.assert(property, { seed: 13, numRuns: 30, endOnFailure: true });
  expect(seen.narrowings).toBeGreaterThan(40);
  expect(seen.stricter).toBeGreaterThan(10);
}, 120_000);

function unlessMistaken<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PackError) return undefined;
    throw error;
  }
}

it("every field of a pack is known to loosen, to narrow or to decide nothing", () => {
  const decideNothing = ["pack", "about", "replayNow", "failure", "tests"];
  const byProperty = [...Object.keys(SETTINGS), "uses", "roles", "tools"];
  const loosening = {
    holdMinutes: 5,
    delegatedBy: ["todo"],
    sources: ["sh"],
    world: { a: 1 },
    run: { a: 1 },
    agentteamsWaivers: true,
    programs: [{ program: "acme", otherwise: "read", examples: { "acme x": "read" } }],
    fetches: { asRead: true },
    undescribed: "infer",
    server: "acme",
    usedBy: ["base"],
  };
  expect([...decideNothing, ...byProperty, ...Object.keys(loosening)].sort()).toEqual(
    Object.keys(packSchema.shape).sort(),
  );
  const pack = { pack: "base", tools: TOOLS, roles: { main: { tools: ["*"] } } };
  const { state } = memoryGate(JSON.stringify(pack));
  for (const [field, value] of Object.entries(loosening))
    expect(previewAmendment(state, { source: JSON.stringify({ ...pack, [field]: value }) }).loosens, field).toBe(true);
});

// Apart from the property, since such a role denies every unconfined call and would hide its other fields.
it("demanding confinement narrows, and dropping the demand loosens", () => {
  const source = (confined: boolean) =>
    JSON.stringify({ pack: "base", tools: TOOLS, roles: { main: { tools: ["*"], confined } } });
  const loosens = (from: boolean) =>
    previewAmendment(memoryGate(source(from)).state, { source: source(!from) }).loosens;
  expect([loosens(false), loosens(true)]).toEqual([false, true]);
});

it.each([
  [{}, { approvers: ["a"] }, true],
  [{ approvers: ["a", "b"] }, { approvers: ["a"] }, false],
  [{ approvers: ["a"] }, { approvers: ["b"] }, true],
  [{ approvers: ["a"] }, {}, true],
  [{ waivedBy: ["a"] }, { waivedBy: [] }, false],
  [{}, { seenBy: ["a"] }, true],
  [{}, { openTo: "a" }, true],
  [{ openTo: "*" }, { openTo: "a" }, false],
  [{ openTo: "a" }, { openTo: "*" }, true],
  [{ openTo: "a" }, {}, false],
  [{}, { escalate: { after: 15, to: "a" } }, true],
  [{ escalate: { after: 15, to: "a" } }, { escalate: { after: 10, to: "a" } }, true],
  [{ escalate: { after: 15, to: "a" } }, { escalate: { after: 20, to: "b" } }, true],
  [{ escalate: { after: 15, to: ["a", "b"] } }, { escalate: { after: 20, to: "a" } }, false],
  [{ escalate: { after: 15, to: "a" } }, {}, false],
  [{}, { selfApproval: false }, false],
  [{ selfApproval: false }, {}, true],
])("a role's routing going from %j to %j loosens: %s", (from, to, loosens) => {
  const source = (routing: object) =>
    JSON.stringify({ pack: "base", tools: TOOLS, roles: { main: { tools: ["*"], ...routing } } });
  const preview = previewAmendment(memoryGate(source(from)).state, { source: source(to) });
  expect(preview.changes).toEqual([expect.objectContaining({ loosens })]);
});
