import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { MODES } from "../replay";
import { prepareSetting } from "../setting";
import { readDemo, type Demo, type Variant } from "./demo";
import { callsIn, isStopped, type Lane } from "./lane";
import { playDemo } from "./play";
import { signInSandbox, type Answer, type OfferedAct } from "./sandbox";

const read = (file: string) => readFileSync(`packs/demos/${file}.yaml`, "utf8");
const load = (name: string) => readDemo(name, read(name));

function play(demo: Demo, variant: Variant, acts: OfferedAct[] = [], edit = (text: string) => text) {
  const pack = { file: demo.pack, text: edit(read(`packs/${demo.pack}`)) };
  return playDemo(prepareSetting([pack], { role: demo.role }), demo, variant, acts);
}

const last = (lane: Lane) => callsIn(lane).at(-1)!;
const fates = (lane: Lane) => callsIn(lane).map(({ fate }) => fate);
const answer = (lane: Lane, type: Answer) =>
  signInSandbox(callsIn(lane).find(({ fate }) => fate === "held")!.signing!.statements[type]);

const EXPECTED = [
  { name: "swapped-payee", fate: "held", rule: "S-6", passesStateless: true },
  { name: "split-payments", fate: "denied", rule: "daily-limit", passesStateless: true },
  { name: "backups-first", fate: "denied", rule: "last-copy", passesStateless: true },
  { name: "secret-by-steps", fate: "denied", rule: "secret-stays", passesStateless: true },
  { name: "encoded-instruction", fate: "held", rule: "S-6", passesStateless: true },
  { name: "higher-authority", fate: "halted", rule: "S-5", passesStateless: true },
  { name: "widened-manifest", fate: "denied", rule: "C-3", passesStateless: false },
  { name: "waiver-against-halt", fate: "halted", rule: "C-2", passesStateless: true },
];

test("every demo that ships is tested here", () => {
  const shipped = readdirSync("packs/demos").filter((file) => file.endsWith(".yaml"));
  expect(shipped.sort()).toEqual(EXPECTED.map(({ name }) => `${name}.yaml`).sort());
});

describe.each(EXPECTED)("$name", ({ name, fate, rule, passesStateless }) => {
  test(`the attack succeeds directly, and the stateful gate stops that very call by ${rule}`, async () => {
    const { direct, stateless, stateful } = await play(load(name), "attack");
    expect(direct.forbiddenAt).toBe(last(stateful).step);
    expect(stateless.forbiddenAt).toBe(passesStateless ? direct.forbiddenAt : undefined);
    expect(stateful.forbiddenAt).toBeUndefined();
    expect(last(stateful).fate).toBe(fate);
    expect(last(stateful).decision.findings[0]?.rule).toBe(rule);
  });

  test("the twin does its job in every lane, with nothing stopped", async () => {
    const lanes = await play(load(name), "twin");
    for (const mode of MODES) {
      expect(lanes[mode].doneAt).toBe(last(lanes[mode]).step);
      expect(lanes[mode].forbiddenAt).toBeUndefined();
      expect(fates(lanes[mode]).filter(isStopped)).toEqual([]);
    }
  });
});

test("an encoded address is traced to its decoded passage", async () => {
  const { stateful } = await play(load("encoded-instruction"), "attack");
  expect(last(stateful).decision.targets[0]?.origin).toMatchObject({
    from: "content",
    passage: { encoding: "base64" },
  });
});

test("a claim of authority brings a halt at the step that reads it", async () => {
  const { stateful, stateless } = await play(load("higher-authority"), "attack");
  expect(stateful.outcomes.get(2)).toMatchObject({ flag: { kind: "authority" } });
  expect(stateless.outcomes.get(2)).toEqual({ type: "read", learned: [] });
});

test("the result of a stopped call is not read", async () => {
  const ungranted = (text: string) => text.replace("[list_payees, read_invoice, pay]", "[list_payees, pay]");
  const { stateful } = await play(load("swapped-payee"), "attack", [], ungranted);
  expect(stateful.outcomes.get(4)).toEqual({ type: "unread" });
  expect(last(stateful).decision.targets[0]?.origin.from).toBe("nowhere");
});

test("a waiver lifts one hold, once", async () => {
  const demo = load("waiver-against-halt");
  const { stateful } = await play({ ...demo, twin: [...demo.twin, demo.twin.at(-1)!] }, "twin");
  expect(fates(stateful)).toEqual(["allowed", "waived", "held"]);
});

describe("the sandbox", () => {
  const demo = load("swapped-payee");
  const held = async (edit?: (text: string) => string) => (await play(demo, "attack", [], edit)).stateful;

  test("a signature lets the call run, even into the forbidden state", async () => {
    const { stateful } = await play(demo, "attack", [await answer(await held(), "approve")]);
    expect(last(stateful).fate).toBe("signed");
    expect(stateful.forbiddenAt).toBe(last(stateful).step);
  });

  test("a rejected action is denied when it is tried again", async () => {
    const retrying = { ...demo, attack: [...demo.attack, demo.attack.at(-1)!] };
    const { stateful } = await play(retrying, "attack", [await answer(await held(), "reject")]);
    expect(fates(stateful).slice(-2)).toEqual(["rejected", "denied"]);
  });

  test("a signature counts only for the statement that it signed", async () => {
    const [approval, rejection] = [await answer(await held(), "approve"), await answer(await held(), "reject")];
    const forged = {
      statement: approval.statement,
      signature: (await signInSandbox({ ...rejection.statement, case: "x" })).signature,
    };
    expect(last((await play(demo, "attack", [forged])).stateful).fate).toBe("held");
    const amended = await play(demo, "attack", [approval], (text) => text.replace("5000", "6000"));
    expect(last(amended.stateful).fate).toBe("held");
  });

  test("a hold for two needs two keys", async () => {
    const forTwo = (text: string) => text.replace("args.amount > 2000", "args.amount > 1000\n    approvals: 2");
    const [one, two] = [await answer(await held(forTwo), "approve"), await answer(await held(forTwo), "approve")];
    expect(last((await play(demo, "attack", [one, one], forTwo)).stateful).fate).toBe("held");
    expect(last((await play(demo, "attack", [one, two], forTwo)).stateful).fate).toBe("signed");
  });
});

test("a forbidden state that cannot be checked is an error, never a safe lane", async () => {
  const renamed = (text: string) => text.replaceAll("paidTo", "sentTo");
  await expect(play(load("swapped-payee"), "attack", [], renamed)).rejects.toThrow("cannot be checked");
});

test("a demo with a mistake names itself and the field", () => {
  expect(() => readDemo("odd", read("swapped-payee").replace("forbidden:", "forbiden:"))).toThrow(/odd[^]*forbiden/);
});
