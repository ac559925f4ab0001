// Only type-checked: a program that uses every option and field of the SDK, and no other package.
import { connect, NotRunError } from "countersign";
import type { CallOptions, Case, Connection, ConnectOptions, HoldOptions, Run, RunOptions } from "countersign";

type Known = {
  id: string;
  url: string;
  tool: string;
  says: string;
  approvals: number;
  findings: { rule: string; effect: "note" | "hold" | "deny" | "halt"; message: string }[];
};

const access: ConnectOptions = { url: "http://localhost:3000", key: "key", timeoutSeconds: 5, fetch };
const holds: HoldOptions = { waitSeconds: 0, onHold: async (held: Case) => held satisfies Known };
const options: RunOptions = { name: "chat", cwd: "/work", roots: ["/more"], waitSeconds: 1, onHold: () => 1 };
const call: CallOptions = { signal: AbortSignal.abort(), justification: "It is due." };

await connect().openRun("Pay.");
await connect({}).openRun("Pay.", {});
const run: Run = await (connect(access) satisfies Connection).openRun("Pay.", options);
run.id satisfies string;
[run.instruct("Pay more."), run.observe({ any: "value" }, "mail"), run.flush()] satisfies Promise<void>[];

const pay = run.guard("pay", (args: { amount: number }, { signal }) => (signal?.aborted ? 0 : args.amount), holds);
[pay({ amount: 1 }), pay({ amount: 1 }, {}), pay({ amount: 1 }, call)] satisfies Promise<number>[];

const search = { description: "Finds.", execute: async (args: { query: string }) => [args.query] };
const tools = run.guard({ search, now: () => 1 }, {});
tools.search satisfies typeof search;
tools.now() satisfies Promise<number>;

export function advice(error: unknown): Known | string | undefined {
  if (!(error instanceof NotRunError)) throw error;
  switch (error.reason) {
    case "held":
    case "denied":
    case "rejected":
    case "halted":
    case "expired":
    case "spent":
      return error.case;
    case "unavailable":
    case "refused":
      return error.message;
  }
  return error.reason satisfies never;
}
