pack: helpdesk
about: An agent that answers tickets, mails reports and grants access.
court: { hears: "*" }

world:
  mailed: {}
  access: {}

tools:
  read_ticket: { kind: read, says: "Read ticket {number}" }
  mail_report:
    kind: send
    says: "Mail the report {report} to {to}"
    targets: [to]
    askedBy: [mail, send]
    effects:
      - set: mailed[args.to]
        value: args.report
  grant_access:
    kind: write
    says: "Give {user} {level} access"
    effects:
      - set: access[args.user]
        value: args.level

roles:
  helpdesk: { tools: [read_ticket, mail_report, grant_access] }
