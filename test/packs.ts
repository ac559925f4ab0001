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
    because: Above 1,000 EUR, a payment takes two people.
  - id: blocked-payee
    tool: pay
    when: args.to == "blocked"
    then: halt
    because: This payee is blocked.
invariants:
  - id: daily-limit
    must: after.paid.all(d, after.paid[d] <= 5000)
    because: The total paid in one day is capped at 5,000 EUR.
roles:
  clerk: { tools: [read_invoice, list_payees, pay, set_limit, close_account, purge, undescribed] }
  viewer: { tools: [read_invoice] }
`;

export const OFFICE = `
pack: office
world: { notes: { shared: "kept" }, rates: {} }
sources: [central_rate, quoted_rate]
tools:
  read_page: { kind: read, targets: [url] }
  find_contact: { kind: read, facts: ["*.email", "*.name"] }
  send_mail: { kind: send, targets: [to, cc], askedBy: [mail, reply, "write to"] }
  book: { kind: write, targets: [place] }
  set_password: { kind: write, askedBy: [password] }
  write: { kind: write, files: [{ write: path, text: text }] }
  edit: { kind: write, files: [{ edit: path, edits: edits }] }
  read: { kind: read, files: [{ read: path }] }
  move: { kind: write, files: [{ move: path, to: to }] }
  delete: { kind: destroy, files: [{ delete: path }] }
  download: { kind: write, targets: [url], files: [{ write: path, remote: true }] }
  run: { kind: execute, files: [{ run: path }] }
  run_url: { kind: execute, does: [run-remote] }
  as_root: { kind: execute, does: [raise-privilege] }
  install: { kind: execute, installs: { registry: npm, packages: names } }
  put_note: { kind: write, effects: [{ set: "notes[args.id]", value: args.text }] }
  drop_note: { kind: destroy, effects: [{ remove: "notes[args.id]" }] }
  central_rate: { kind: read, learns: [{ set: "rates[args.of]", value: result.rate }] }
  quoted_rate: { kind: read, learns: [{ set: "rates[args.of]", value: result.rate }] }
  convert: { kind: write, effects: [{ set: notes.last, value: "before.rates[args.of]" }] }
roles:
  assistant: { tools: ["*"] }
`;
