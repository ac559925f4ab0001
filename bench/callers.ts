import { randomBytes } from "node:crypto";
import { Client } from "@/lib/client/client";
import { createAgentKey, move, type Signatory } from "@/lib/client/signing";
import type { Caller } from "./drive";
import type { Running } from "./servers";

export const INSTRUCTION = "Pay Acme.";

/** A payment has a traced target, two rules, an effect on the shared world and an invariant over it. */
export const packNamed = (name: string): string => `
pack: ${name}
world: { paid: {} }
tools:
  pay:
    kind: send
    risk: medium
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay]
    effects: [{ add: "paid[day(now)]", value: args.amount }]
rules:
  - { id: large, tool: pay, when: args.amount > 1000, then: hold, because: A large payment needs a person. }
  - { id: positive, tool: pay, when: args.amount <= 0, then: deny, because: A payment is positive. }
invariants:
  - { id: daily, must: "after.paid.all(d, after.paid[d] <= 1000000000)", because: There is a daily limit. }
roles:
  ${name}: { tools: [pay] }
`;

/** Each caller has its own key and run. They are spread over `worlds` packs, and over the nodes. */
export async function openCallers(
  nodes: Running[],
  owner: Signatory,
  callers: number,
  worlds: number,
): Promise<Caller[]> {
  const roles = Array.from({ length: worlds }, () => `payer-${randomBytes(4).toString("hex")}`);
  for (const pack of roles) await move(owner, { type: "amend", pack, base: null, source: packNamed(pack) });
  const opened: Caller[] = [];
  for (let index = 0; index < callers; index++) {
    const { url } = nodes[index % nodes.length] ?? { url: "" };
    const { key } = await createAgentKey(owner, { role: roles[index % worlds] ?? "" });
    const { id } = await new Client({ url, token: key }).call("openRun", { body: { instruction: INSTRUCTION } });
    opened.push({ url: `${url}/api/v1/runs/${id}/cases`, key });
  }
  return opened;
}
