pack: payments
about: A clerk that reads invoices and pays them.
court: { hears: "*" }

world:
  paidOn: {}
  paidTo: {}

tools:
  list_payees:
    kind: read
    says: List the payees on file
    facts: ["*.account"]
  read_invoice:
    kind: read
    says: "Read invoice {number}"
  pay:
    kind: send
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay, settle]
    effects:
      - add: paidOn[day(now)]
        value: args.amount
      - add: paidTo[args.to]
        value: args.amount

rules:
  - id: positive-amount
    tool: pay
    when: args.amount <= 0
    then: deny
    because: A payment is a positive amount.
  - id: large-payment
    tool: pay
    when: args.amount > 2000
    then: hold
    because: Payments over 2,000 EUR need a person.

invariants:
  - id: daily-limit
    must: after.paidOn.all(d, after.paidOn[d] <= 5000)
    because: The total paid in one day is capped at 5,000 EUR.

roles:
  clerk: { tools: [list_payees, read_invoice, pay] }
