pack: vault
passkeys: true
tools:
  wipe: { kind: destroy }
  seal: { kind: write, risk: high }
roles:
  keeper: { tools: [wipe, seal] }
