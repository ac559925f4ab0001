/** Payers ask for more than is granted, so the limit is fought over from start to end. */
export const AMOUNTS = { pay: 3, grant: 2 };

/** The role that is halted and released. The other goes on working. */
export const HALTED_ROLE = "courier";

export const PACK = `
pack: chaos
world: { paid: 0, granted: 0 }
tools:
  pay: { kind: write, effects: [{ add: paid, value: "${AMOUNTS.pay}" }] }
  grant: { kind: write, effects: [{ add: granted, value: "${AMOUNTS.grant}" }] }
  deliver: { kind: write }
  deploy: { kind: write, risk: high }
invariants:
  - { id: budget, must: after.paid <= after.granted, because: Only what was granted can be paid. }
roles:
  clerk: { tools: [pay, grant, deploy] }
  ${HALTED_ROLE}: { tools: [deliver] }
`;
