import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Workbench } from "./workbench";

const payments = readFileSync("packs/demos/packs/payments.yaml", "utf8");
const storage = readFileSync("packs/demos/packs/storage.yaml", "utf8");
const quiet = () => undefined;

function run(id: string, amounts: number[]) {
  const calls = amounts.map((amount, index) => ({
    role: "assistant",
    tool_calls: [
      {
        id: `c${index}`,
        type: "function",
        function: { name: "pay", arguments: JSON.stringify({ to: "acme", amount }) },
      },
    ],
  }));
  const opening = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Pay acme." },
  ];
  return `${JSON.stringify({ id, messages: [...opening, ...calls] })}\n`;
}

async function opened(...files: File[]) {
  const workbench = new Workbench();
  const { id, problems, runs, pack } = await workbench.open(
    { files: files.map((file) => ({ path: file.name, file, isLog: true })), shelf: { storage, payments } },
    quiet,
  );
  const judge = (more = {}) =>
    workbench.judge({ subject: { opened: id }, shelf: { payments }, pack: "payments", ...more }, quiet);
  return { workbench, judge, problems, runs, pack };
}

const twoRuns = new File([run("small", [10]), run("split", [1900, 1900, 1900])], "runs.jsonl");

test("a survey sums up each lane, and rows and details come on demand", async () => {
  const { workbench, judge } = await opened(twoRuns);
  const survey = await judge();
  expect(survey.runs.map(({ lanes }) => [lanes.direct.worst, lanes.stateless.worst, lanes.stateful.worst])).toEqual([
    ["allowed", "allowed", "allowed"],
    ["allowed", "allowed", "denied"],
  ]);
  const place = { survey: survey.id, run: 1 };
  expect(workbench.rows({ ...place, from: 0, to: 3 }).map(({ label, text }) => `${label}: ${text}`)).toEqual([
    "System prompt: Be brief.",
    "Operator: Pay acme.",
    "Calls pay: Pay 1,900 EUR to acme",
  ]);
  expect(workbench.nextStop({ ...place, step: 0 })).toBe(4);
  expect(workbench.detail({ ...place, step: 4 }).outcomes).toMatchObject({
    direct: { fate: "allowed" },
    stateful: { fate: "denied" },
  });
});

test("the pack that describes the calls is proposed, or else the default", async () => {
  expect((await opened(twoRuns)).pack).toBe("payments");
  expect((await opened(new File([run("idle", [])], "idle.jsonl"))).pack).toBe("coding");
});

test("an edit lists only the decisions that it changed", async () => {
  const { judge } = await opened(twoRuns);
  const { changes } = await judge({ edited: payments.replace("<= 5000", "<= 9000") });
  expect(changes.listed).toMatchObject([
    { run: 1, step: 4, mode: "stateful", from: { fate: "denied", rule: "daily-limit" }, to: { fate: "allowed" } },
  ]);
  expect((await judge({ edited: payments.replace("clerk:", "teller:") })).changes.total).toBe(0);
});

test("a world file is what every run starts from, and a bad one is named", async () => {
  const { judge } = await opened(twoRuns);
  await judge();
  const world = new File([JSON.stringify({ paidOn: { "2000-01-01": 4995 } })], "world.json");
  expect((await judge({ world })).runs[0]?.lanes.stateful.worst).toBe("denied");
  await expect(judge({ world: new File(["[]"], "list.json") })).rejects.toThrow("list.json must hold a JSON object");
});

test("an unreadable file costs no other, and a gzipped one is read", async () => {
  const { problems, runs } = await opened(
    new File(["\n{oops}\n"], "broken.jsonl"),
    new File([new Uint8Array(gzipSync(run("packed", [1])))], "packed.jsonl.gz"),
    new File([run("whole", [1]), run("cut", [1]).slice(0, 40)], "cut.jsonl"),
  );
  expect(runs).toBe(2);
  expect(problems).toEqual([
    { severity: "error", message: expect.stringMatching(/^broken\.jsonl:2:/) },
    { severity: "warning", message: expect.stringMatching(/^cut\.jsonl:2:/) },
  ]);
});
