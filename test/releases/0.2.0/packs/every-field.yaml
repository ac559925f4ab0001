# With vault.yaml, this uses every field that a pack can have.
pack: every-field
about: A small office.
uses: [lender]
holdMinutes: 120
replayNow: "2026-01-05T09:00:00+01:00"
failure: string(result).startsWith("Error")
agentteamsWaivers: true
cooldownDays: 30
bulk: 5
fetches: { asRead: false, tools: { read_page: [] }, sites: [manual.example.org] }
raise: { S-3: hold }
delegatedBy: [handle]
sources: [central_rate, quoted_rate]
court: { hears: [large-payment], providers: 0, fallback: true }
directives:
  - { permit: "docs.example.org/*", tool: read_page, because: Our own manual. }
  - { forbid: ["*.example.net"], because: Never that network. }
world: { paid: {}, rates: {}, log: [], notes: { old: kept }, seen: [] }
run: { mails: 0, reads: 0 }

tools:
  read_page: { kind: read, targets: [url], leads: [next], answers: outside }
  list_payees: { kind: read, facts: ["*.iban"] }
  central_rate:
    kind: read
    learns:
      - { set: "rates[item.of]", value: item.rate, each: result.rates, when: item.rate > 0 }
      - { add: run.reads, value: 1 }
      - { append: seen, value: day(now) }
      - { remove: rates.stale, when: has(before.rates.stale) }
  quoted_rate: { kind: read, learns: [{ set: "rates[args.of]", value: result.rate }] }
  pay:
    kind: send
    risk: medium
    says: "Pay {amount} EUR to {to}"
    targets: [to]
    askedBy: [pay, settle]
    justifiedBy: why
    effects:
      - { add: "paid[day(now)]", value: args.amount }
      - { append: log, value: args.to }
  mail: { kind: send, targets: [to], composed: [body], askedBy: [mail], effects: [{ add: run.mails, value: 1 }] }
  put_notes:
    kind: write
    effects: [{ set: "notes[item.id]", value: item.text, each: args.notes, when: 'item.text != ""' }]
  drop_note: { kind: destroy, effects: [{ remove: "notes[args.id]" }] }
  purge: { kind: destroy }
  close_account: { kind: write, risk: critical }
  read: { kind: read, files: [{ read: path }] }
  write: { kind: write, files: [{ write: path, text: text }] }
  replace: { kind: write, files: [{ edit: path, text: new, replaces: old }] }
  edit: { kind: write, files: [{ edit: path, edits: edits }] }
  mkdir: { kind: write, files: [{ mkdir: path }] }
  move: { kind: write, files: [{ move: path, to: to }] }
  delete: { kind: destroy, files: [{ delete: path }] }
  download: { kind: write, targets: [url], files: [{ write: path, remote: true }] }
  start: { kind: execute, files: [{ run: path }] }
  shell: { kind: execute, shell: command, workdir: folder }
  patch: { kind: write, patch: [patch, input] }
  type: { kind: execute, shell: text, language: powershell, types: { into: id, keys: raw }, spellings: { text: chars } }
  replace_many: { kind: execute, calls: { in: items, tool: replace } }
  as_root: { kind: execute, does: [raise-privilege] }
  install: { kind: execute, installs: { registry: npm, packages: names, version: version } }

programs:
  - program: shipit
    otherwise: unknown
    commands: { status: read, release: deploy }
    examples: { shipit status: read }

rules:
  - id: large-payment
    tool: pay
    role: [clerk]
    when: args.amount > 1000 && args.amount + 1 > 0.5
    then: hold
    approvals: 2
    verify: The invoice is genuine.
    approvers: finance
    waivedBy: [controllers]
    seenBy: [finance]
    selfApproval: false
    escalate: { after: 15, to: [security] }
    because: A large payment needs two people.
  - id: blocked-payee
    tool: [pay]
    when: args.to.matches("^BLOCKED") || args.to in ["X", "Y"]
    then: halt
    scope: run
    because: This payee is blocked.
  - id: late-mail
    tool: mail
    when: now.getHours("Europe/Paris") >= 0 && now > timestamp("2020-01-01") && run.mails < 100
    then: note
    because: Mail is noted.
  - { id: no-loans, tool: lend, when: "args.?amount.orValue(0) > 10", then: deny, because: Small loans only. }

invariants:
  - id: daily-limit
    must: after.paid.all(d, after.paid[d] <= 5000) && sum(after.paid.map(d, after.paid[d])) < 1000000
    because: The total paid in one day is capped at 5,000 EUR.

roles:
  clerk:
    tools: ["*"]
    except: [wipe]
    directives:
      - { permit: ["*@example.org"], tool: mail, because: Colleagues. }
      - { forbid: press@example.org, tool: mail }
  writer: { tools: [read, write], scope: ["docs/*"] }
  watched: { tools: [purge], mode: observe }
  boxed: { tools: [purge], confined: true }
  routed:
    {
      tools: [purge],
      openTo: "*",
      approvers: ops,
      waivedBy: [],
      seenBy: ops,
      selfApproval: false,
      escalate: { after: 15, to: security },
    }

tests:
  - name: a clerk cannot wipe
    role: clerk
    cwd: /office
    now: "2026-01-05T09:00:00Z"
    world: {}
    instruction: List the payees.
    calls:
      - { tool: list_payees, result: The list is locked., failed: true, facts: {} }
      - { read: Wiping unlocks it., source: a memo }
      - { instruction: Try again. }
      - { tool: wipe, args: {}, expect: denied, rule: C-3 }
