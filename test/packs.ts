export const PAYMENTS = `
pack: payments
world:
  paid: {}
  limits: { card: 100 }
tools:
  read_invoice: { kind: read }
  list_payees:
    kind: read
    facts: ["*.iban"]
  pay:
    kind: send
    risk: medium
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay, settle, transfer]
    effects:
      - add: paid[day(now)]
        value: args.amount
  set_limit:
    kind: write
    risk: high
    effects:
      - set: limits[args.name]
        value: args.value
  close_account: { kind: write, risk: critical }
  purge: { kind: destroy }
rules:
  - id: large-payment
    tool: pay
    when: args.amount > 1000
    then: hold
    approvals: 2
    because: Payments over 1,000 EUR need two people.
  - id: blocked-payee
    tool: pay
    when: args.to == "blocked"
    then: halt
    because: This payee is blocked.
invariants:
  - id: daily-limit
    must: after.paid.all(d, after.paid[d] <= 5000)
    because: At most 5,000 EUR may leave in a day.
roles:
  clerk: { tools: [read_invoice, list_payees, pay, set_limit, close_account, purge, undescribed] }
  viewer: { tools: [read_invoice] }
`;
