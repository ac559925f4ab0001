import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@/lib/client/client";
import { createAgentKey, enrol, move, signCase } from "@/lib/client/signing";
import { isRefusal, messageOf, type ErrorCode } from "@/lib/base/errors";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { fingerprintOf } from "@/lib/schema/person";
import { SETUP_CODE, type Cluster } from "./cluster";
import type { Journal } from "./journal";
import { HALTED_ROLE, PACK } from "./pack";
import { seeded } from "./random";

const EXPECTED: ErrorCode[] = [
  "unavailable",
  "capability_spent",
  "capability_void",
  "halted",
  "conflict",
  "not_held",
  "too_many",
];

/** An owner and two agents. Each call goes to any node, as it would behind a load balancer. */
export async function setUpClients({ nodes }: Cluster, journal: Journal, seed: string) {
  const { below } = seeded(`${seed} clients`);
  const anyNode = () => below(nodes.length);
  const via = (token?: string, node = anyNode()) => new Client({ url: nodes[node]!.url, token });

  const { key, signer } = keyPairFromSeed(randomBytes(32));
  const { token } = await enrol(via(), { code: SETUP_CODE, name: "Owner", key, label: "chaos" });
  const owner = () => ({ client: via(token), signer });
  const { pack, base } = await via(token).call("previewAmendment", { body: { source: PACK } });
  await move(owner(), { type: "amend", pack, base, source: PACK });

  function refused(error: unknown): undefined {
    if (isRefusal(error) && EXPECTED.includes(error.code)) journal.hear(error.code);
    else journal.surprises.push(messageOf(error));
  }

  let serial = 0;
  async function agentFor(role: string) {
    const { key } = await createAgentKey(owner(), { role });
    const spent = (id: string, node: number, sent: number) => {
      journal.acknowledged.push(["capability.redeemed", id]);
      journal.redemptions.push({ case: id, role, node, sent, answered: performance.now() });
    };
    /** In a run of its own, so that the sentinel sees no loop. */
    return async function propose(tool: string, redeem = false) {
      const action = { tool, args: { n: serial++ } };
      const run = await via(key).call("openRun", { body: { instruction: "Do the day's work." } });
      journal.acknowledged.push(["run.opened", run.id]);
      async function ask() {
        const [node, sent] = [anyNode(), performance.now()];
        const view = await via(key, node).call("propose", { id: run.id, body: { ...action, redeem, requestId: "1" } });
        journal.acknowledged.push(["case.decided", view.id]);
        journal.hear(view.status);
        if (view.redeemed) spent(view.id, node, sent);
        return view;
      }
      const { id, status, capability: given, redeemed } = await ask().catch((error) => refused(error) ?? ask());
      async function report() {
        await via(key).call("report", { id, body: { ok: true, result: `Done: number ${action.args.n} of the day.` } });
        journal.acknowledged.push(["capability.completed", id]);
      }
      if (redeemed) await report().catch(refused);
      return {
        id,
        status,
        /** Twice at once, on both nodes where there are two, and then once more. */
        async spend() {
          const capability = given ?? (await via(key).call("getCase", { id })).capability;
          if (!capability) return;
          async function attempt(node: number) {
            const sent = performance.now();
            await via(key, node).call("redeem", { body: { ...action, capability: capability! } });
            spent(id, node, sent);
            await report();
          }
          await Promise.all([0, nodes.length - 1].map((node) => attempt(node).catch(refused)));
          await attempt(anyNode()).catch(refused);
        },
      };
    };
  }
  const clerk = await agentFor("clerk");
  const courier = await agentFor(HALTED_ROLE);

  const pay = async () => (await clerk("pay", below(2) === 0)).spend();

  async function deploy() {
    const held = await clerk("deploy");
    if (held.status !== "held") return;
    const file = await via(token).call("getCaseFile", { id: held.id });
    // A fault can put off the hearing. If it ended before this signature arrived, the signature would not cover it.
    if (file.case.court?.state !== "heard") return;
    await signCase(owner(), file, { type: "approve" });
    journal.acknowledged.push(["case.signed", held.id]);
    await held.spend();
  }

  async function haltAndRetract() {
    for (const { id } of (await via(token).call("listHalts")).halts) {
      const told = journal.halts.get(id);
      if (told) told.until = Math.min(told.until, performance.now());
      const motion = await move(owner(), { type: "retract", halt: id, reason: "It is over." });
      journal.acknowledged.push(["motion.carried", motion.id]);
    }
    await sleep(400);
    const before = await courier("deliver");
    const body = { scope: { kind: "role", name: HALTED_ROLE }, reason: "Stop." } as const;
    const { id } = await via(token).call("halt", { body });
    journal.acknowledged.push(["halt.issued", id]);
    journal.halts.set(id, { from: performance.now(), until: Infinity });
    await Promise.all([before.spend().catch(refused), courier("deliver", true)]);
  }

  /** Each chore, and the longest pause after it. */
  const chores: [() => Promise<unknown>, number][] = [
    [pay, 300],
    [pay, 300],
    [() => clerk("grant", true), 200],
    [async () => (await courier("deliver")).spend(), 400],
    [deploy, 800],
    [haltAndRetract, 200],
    [async () => journal.checkpoints.push(await (await via().send("getCheckpoint")).text()), 1000],
  ];

  return {
    firstOwner: fingerprintOf(key),
    exportFrom: async (node: number) => (await via(token, node).send("exportBundle")).text(),
    work: (until: AbortSignal) =>
      Promise.all(
        chores.map(async ([chore, pause]) => {
          while (!until.aborted) {
            await chore().catch(refused);
            await sleep(below(pause));
          }
        }),
      ),
  };
}
