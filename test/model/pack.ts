import { HOLD, LARGE, MINUTE, type Law, type Tool } from "./model";

export const HELD_BY: Record<Tool, string> = { look: "C-5", pay: "large", deploy: "C-5", close: "C-5" };

/** The pack that says what the model's law does. JSON is YAML. */
export function packOf({ manifests, limits }: Law) {
  return JSON.stringify({
    pack: "model",
    holdMinutes: HOLD / MINUTE,
    world: { paid: 0 },
    tools: {
      look: { kind: "read" },
      pay: { kind: "write", effects: [{ add: "paid", value: "args.amount" }] },
      deploy: { kind: "write", risk: "high" },
      close: { kind: "write", risk: "critical" },
    },
    rules: [{ id: "large", tool: "pay", when: `args.amount > ${LARGE}`, then: "hold", because: "It is large." }],
    invariants: limits.map((limit, n) => ({ id: `limit-${n}`, must: `after.paid <= ${limit}`, because: "A limit." })),
    roles: { clerk: { tools: manifests.clerk }, operator: { tools: manifests.operator } },
  });
}
