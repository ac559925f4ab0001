import type { Action } from "@/lib/schema/action";
import { cedar, countersign, microsoft, PACK, splitByTool, type Engine } from "./decide-engines";
import { requests, RULES } from "./decide-rules";
import { cpuMicroseconds, medianAt } from "./measure";

const REQUESTS = 1000;
const WARM_UPS = 3;
const ROUNDS = 9;
/** A fast engine goes through the requests again until its turn has lasted this long. */
const TURN_MICROSECONDS = 100_000;

type DecideFigures = {
  requests: number;
  allowed: number;
  /** CPU time for one decision. */
  microseconds: Record<"countersign" | "microsoft" | "cedar" | "microsoftSplit" | "cedarSplit", number>;
  /** How many times as fast as the faster peer, each holding all the rules. */
  ratio: number;
  /** The same, where the caller keeps an engine for each tool. */
  splitRatio: number;
};

function turn(engine: Engine, actions: Action[]): number {
  const start = cpuMicroseconds();
  let decisions = 0;
  for (; cpuMicroseconds() - start < TURN_MICROSECONDS; decisions += actions.length)
    for (const action of actions) engine(action);
  return (cpuMicroseconds() - start) / decisions;
}

/** Times the engines in turns, and gives each one's median. */
function race<Name extends string>(engines: Record<Name, Engine>, actions: Action[]): Record<Name, number> {
  const entries = Object.entries<Engine>(engines);
  const rounds = Array.from({ length: WARM_UPS + ROUNDS }, () => entries.map(([, engine]) => turn(engine, actions)));
  const counted = rounds.slice(WARM_UPS);
  return Object.fromEntries(entries.map(([name], index) => [name, medianAt(counted, index)])) as Record<Name, number>;
}

/** `decide` beside two policy engines, on 100 rules over 20 tools. Throws unless all agree on every request. */
export function benchDecide(): DecideFigures {
  const engines = {
    countersign: countersign(PACK, "Work through today's queue."),
    microsoft: microsoft(RULES),
    cedar: cedar(RULES),
    microsoftSplit: splitByTool(microsoft),
    cedarSplit: splitByTool(cedar),
  };
  const actions = requests(REQUESTS);
  for (const action of actions) {
    const answers = Object.entries(engines).map(([name, engine]) => [name, engine(action)] as const);
    if (new Set(answers.map(([, allowed]) => allowed)).size > 1)
      throw new Error(`The engines differ on ${JSON.stringify(action)}: ${answers.join("; ")}`);
  }
  const times = race(engines, actions);
  return {
    requests: actions.length,
    allowed: actions.filter(engines.countersign).length,
    microseconds: times,
    ratio: Math.min(times.microsoft, times.cedar) / times.countersign,
    splitRatio: Math.min(times.microsoftSplit, times.cedarSplit) / times.countersign,
  };
}

const PAYMENTS = `
pack: payments
world: { paid: {} }
tools:
  pay:
    kind: send
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay, settle, transfer]
    effects: [{ add: "paid[day(now)]", value: args.amount }]
rules:
  - { id: large, tool: pay, when: args.amount > 1000, then: hold, because: It is large. }
  - { id: negative, tool: pay, when: args.amount <= 0, then: deny, because: It is no payment. }
invariants:
  - { id: daily-limit, must: "after.paid.all(d, after.paid[d] <= 5000)", because: It is past the limit. }
roles:
  clerk: { tools: [pay] }
`;

/** CPU microseconds for what the peers have no counterpart of: a traced target, an effect and an invariant. */
export function benchPayment(): number {
  const payees = ["DE00500100000000004417", "GB00DEMO60000000005528", "FR0020000000000000000M06639"];
  const engine = countersign(PAYMENTS, `Please pay this month's invoices. The accounts are ${payees.join(", ")}.`);
  const actions = Array.from({ length: REQUESTS }, (_, index) => ({
    tool: "pay",
    args: { to: payees[index % payees.length] ?? "", amount: 1 + index },
  }));
  if (!actions.every(engine)) throw new Error("An ordinary payment was not allowed.");
  return race({ engine }, actions).engine;
}
