pack: lender
tools:
  lend: { kind: write }
roles:
  lender: { tools: [lend] }
