import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Connection } from "@/cli/connect/connection";
import { endMotion, move, second } from "@/lib/client/signing";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { verifyBundle } from "@/lib/verify/verify";
import { startModels } from "@/test/model-server";
import { gateAt, PUBLIC_URL, type Gate } from "../gate";
import { endCasesEveryWay, useEveryTool } from "./cases";
import { enrolCast, PASSPHRASE, type Cast } from "./cast";
import { govern, HMAC_KEY, operate } from "./governance";
import { callAtOnce, setTerms, signOn, workInTeams } from "./teams";

export const PACKS = "test/releases/make/packs";
export const TEST_KEYS = "TEST KEYS. Every key in this folder is public. Never use one, or this ledger, for real work.";

/** Long past, so that a test which leans on the real clock fails today. */
const START = "2026-01-05T09:00:00.000Z";
const ENV = { AGENTTEAMS_WAIVER_SIGNING_KEY: HMAC_KEY, COUNTERSIGN_FORBID: "mail=*@forbidden.example" };
const ANSWERS = ["cases?limit=500", "people", "agents", "halts?retracted=true", "keys", "usage"];

export const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A model's hearing, and one that a shutdown adjourns. */
async function sitWithModels(gate: Gate, { agent }: Cast) {
  const keeper = await agent("keeper");
  const models = await startModels();
  await gate.stop();
  await gate.start({ ...ENV, ...models.env({ FIRST_OPPONENT: "local:stand-in" }) });
  await keeper.propose("seal", { door: 1 });
  await gate.context.court.idle();
  await new Promise((asked) => {
    models.script = () => asked;
    void keeper.open({ name: "second" }).then((run) => run.propose("seal", { door: 2 }));
  });
  await gate.stop();
  models.close();
  await gate.start(ENV);
  while ((await gate.context.store.read((state) => state.keys("docket"))).length > 0) await sleep(100);
}

/** What this release's verifier finds, without its wording. */
async function reportOn(bundle: string, trust: object) {
  const { failure, checks, apart, ...counts } = await verifyBundle(Readable.from([Buffer.from(bundle)]), trust);
  if (failure) throw new Error(failure.message);
  return {
    counts,
    proven: checks.filter(({ proven }) => proven !== false).map(({ name }) => name),
    apart: apart.map(({ kind, cases }) => ({ kind, cases })),
  };
}

/** Fills `dataDir` with a ledger in which every kind of thing has happened. Returns the files made from it, by name. */
export async function makeLedger(dataDir: string): Promise<Record<string, string>> {
  const gate = gateAt(START, { dataDir });
  await gate.start(ENV);
  const cast = await enrolCast(gate);
  const { owner, officer, keys } = cast;
  const get = async (route: string) => {
    const answer = await gate.fetch(`${PUBLIC_URL}/api/v1/${route}`, {
      headers: { authorization: `Bearer ${owner.token}` },
    });
    if (!answer.ok) throw new Error(`${route}: ${await answer.text()}`);
    return answer.text();
  };
  const source = (name: string) => readFile(`${PACKS}/${name}.yaml`, "utf8");
  for (const name of ["lender", "vault", "every-field"]) await owner.apply(await source(name));
  await move(owner, { type: "set-groups", person: owner.id, groups: ["finance"] });
  const { vkey } = gate.context.identity;
  const since = await get("checkpoint");

  const tools = await useEveryTool(cast);
  gate.advance(60_000);
  const from = gate.now();
  const { signed, run } = await endCasesEveryWay(gate, cast, tools);
  await workInTeams(gate, cast);
  await callAtOnce(cast);
  await setTerms(gate, cast);
  await signOn(gate, cast);
  const clerk = await govern(gate, cast);
  await operate(gate, cast);
  await sitWithModels(gate, cast);

  // Enough entries after the period for its bundle to skip them.
  const to = gate.now();
  for (let page = 0; page < 70; page++) await clerk.observe(`Page ${page}.`);

  await move(owner, { type: "set-quorum", size: 2 });
  await second(officer, (await owner.apply((await source("every-field")).replace("<= 5000", "<= 9000"))).statement);
  const withdrawn = await move(officer, { type: "set-retention", days: 30, reason: "A month." });
  await endMotion(officer, { type: "withdraw", motion: withdrawn.id, reason: "Not yet." });
  const motion = await move(officer, { type: "set-quorum", size: 1 });
  const action = { tool: "pay", args: { to: "A", amount: 1300 } };
  const held = await (await clerk.open({ name: "waiting" })).act(action.tool, action.args, { signers: [owner] });

  const size = since.split("\n")[1];
  const keyFile = ({ privateKey }) => json({ url: PUBLIC_URL, confirmed: true, privateKey });
  const answers = {};
  for (const route of ANSWERS) answers[route] = JSON.parse(await get(route));
  const trust = { vkey, owner: answers.people.firstOwner };
  const selections = {
    whole: "",
    period: `from=${from}&to=${to}&destructive=true`,
    run: `run=${run}`,
    case: `case=${signed}`,
  };
  const [bundles, reports] = [{}, {}];
  for (const [name, query] of Object.entries(selections)) {
    const bundle = (bundles[`bundles/${name}.jsonl`] = await get(`export?since=${size}&${query}`));
    reports[`${name}.jsonl`] = await reportOn(bundle, { ...trust, since });
  }
  const hook = { url: PUBLIC_URL, key: clerk.key, id: clerk.id, role: "clerk", wait: 50, created: true };
  const files = {
    ...bundles,
    "checkpoints/early.txt": since,
    "checkpoints/last.txt": await get("checkpoint"),
    "keys/README.txt": `${TEST_KEYS}\n`,
    "keys/owner/key.json": keyFile(keys.owner),
    "keys/approver/key.json": keyFile(keys.approver),
    "keys/hook/key.json": json({ ...hook, program: ["countersign"] } satisfies Connection),
    "answers.json": json(answers),
    "release.json": json({
      note: TEST_KEYS,
      time: gate.now(),
      core: CORE_VERSION,
      ...trust,
      passphrase: PASSPHRASE,
      agentKey: clerk.key,
      held: { id: held, ...action },
      motion: motion.id,
      reports,
    }),
  };
  await gate.stop();
  return files;
}
