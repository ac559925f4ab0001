pack: lender
server: bank
usedBy: [auto]
undescribed: infer
tools:
  lend: { kind: write }
  ask: { kind: read, statements: sql }
  open_page: { kind: read, trace: all, browser: true }
roles:
  lender: { tools: [lend] }
