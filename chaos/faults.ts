import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "./cluster";
import type { Node } from "./node";
import type { Random } from "./random";

const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;

/** It resolves when its cause is gone. Nothing helps the nodes to recover. */
type Fault = (cluster: Cluster, node: Node, random: Random) => Promise<unknown>;

async function restart(node: Node): Promise<void> {
  await node.kill();
  await node.start();
}

async function during(milliseconds: number, set: (on: boolean) => void): Promise<void> {
  set(true);
  await sleep(milliseconds);
  set(false);
}

const ON_EMBEDDED: Record<string, Fault> = {
  "kill -9": (_, node) => restart(node),
  freeze: (_, node, { below }) => during(200 + below(1000), (on) => node.freeze(on)),
  // The only clock there is. A leap of more than 12 hours would rightly end the owner's session.
  "skew a clock": async (_, node, { pick }) => node.skew(pick([-YEAR, -HOUR, 0, 2 * HOUR])),
};

const ON_POSTGRES: Record<string, Fault> = {
  "kill -9": (_, node) => restart(node),
  "kill -9 both": ({ nodes }) => Promise.all(nodes.map(restart)),
  freeze: (_, node, { below }) => during(200 + below(2800), (on) => node.freeze(on)),
  "restart the database": async ({ postgres }) => postgres?.control("restart", "--mode=fast"),
  "crash the database": async ({ postgres }) => postgres?.control("restart", "--mode=immediate"),
  "drop connections": async (_, node) => node.proxy?.cut(),
  "delay packets": (_, node, { below }) => during(200 + below(1500), (on) => node.proxy?.silence(on)),
  "lose a commit's answer": async (_, node) => node.proxy?.loseAnswerTo('redeemed"'),
  "skew a clock": async (_, node, { pick }) => node.skew(pick([-YEAR, -HOUR, HOUR, YEAR])),
};

/** Shuffled round after round, so that even a short run has every kind. */
export function* faultsFor(cluster: Cluster, random: Random): Generator<[name: string, Fault], never> {
  for (;;) yield* random.shuffled(Object.entries(cluster.postgres ? ON_POSTGRES : ON_EMBEDDED));
}
