pack: billing
about: Pays invoices from the shared inbox.
world:
  paid: {}
directives:
  - forbid: "*.example.net"
    because: That supplier was dropped.
tools:
  read_invoice: { kind: read, says: "Read invoice {id}" }
  list_payees: { kind: read, says: List the payees, facts: ["*.iban"] }
  close_account: { kind: destroy }
  pay:
    kind: send
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay]
    effects:
      - add: paid[args.to]
        value: args.amount
rules:
  - id: large-payment
    tool: pay
    # Reading the clock shows that timestamps work in a server that also serves pages.
    when: day(now + duration("1h")) == "" || args.amount > 1000
    then: hold
    approvals: 2
    verify: The invoice matches an order.
    because: Above 1,000 EUR, a payment takes two people.
invariants:
  - id: payee-limit
    must: after.paid.all(to, after.paid[to] <= 5000)
    because: At most 5,000 EUR may go to one payee.
roles:
  clerk: { tools: [read_invoice, list_payees, pay] }
  trainee: { tools: ["*"], except: [close_account], mode: observe }
