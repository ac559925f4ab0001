import { expect, it } from "vitest";
import { atTheirSteps, worldAt } from "./world-at";

const at = (seq: number, world = [], files = []) => ({
  seq,
  diff: { world: world.map((one) => ({ in: "world", ...one })), files },
});
const moments = [
  at(
    10,
    [{ op: "add", path: ["paid"], value: 5, before: 100, after: 105 }],
    [{ op: "write", path: "/a", existed: false, after: "x" }],
  ),
  at(20, [{ op: "append", path: ["log"], value: "one" }]),
  // Another run has paid in between.
  at(
    30,
    [{ op: "add", path: ["paid"], value: 5, before: 200, after: 205 }],
    [{ op: "delete", path: "/a", existed: true }],
  ),
];
const shown = (until: number) => worldAt(moments, until).map(({ name, value, note }) => [name, value ?? note]);

it("shows a change at its own case, although another was decided before it ran", () => {
  const steps = ["approved", "denied"].map((id, n) => ({ seq: 1 + n, kind: "case", case: { id } }));
  const tied = atTheirSteps([{ ...moments[0], case: "approved" }], steps);
  expect([1, 2, Infinity].map((until) => worldAt(tied, until)[0])).toEqual([
    { name: "paid", value: 100 },
    { name: "paid", value: 105, changedAt: 1 },
    { name: "paid", value: 105, changedAt: 1 },
  ]);
});

it("shows each place that the run touches, as it stood at a step", () => {
  expect(shown(10)).toEqual([
    ["paid", 100],
    ["/a", undefined],
    ["log", "unchanged"],
  ]);
  expect(shown(21)).toEqual([
    ["paid", 105],
    ["/a", "x"],
    ["log", '+ "one"'],
  ]);
  expect(shown(Infinity)).toEqual([
    ["paid", 205],
    ["/a", undefined],
    ["log", '+ "one"'],
  ]);
});

it("shows a list's contents", () => {
  const changes = [
    { ...at(10, [{ op: "append", path: ["guests"], value: "Bob" }]), lists: [{ name: "guests", items: ["Ann"] }] },
    at(20, [{ op: "remove", path: ["guests"], value: "Ann" }]),
  ];
  expect([10, 11, 21].map((until) => worldAt(changes, until)[0].value)).toEqual([["Ann"], ["Ann", "Bob"], ["Bob"]]);
});

it("says that a value was given back where its reader does not see it", () => {
  const undone = at(10, [{ op: "set", path: ["price"], withheld: true }]);
  expect(worldAt([undone], Infinity)).toEqual([{ name: "price", note: "given back", changedAt: 10 }]);
});
