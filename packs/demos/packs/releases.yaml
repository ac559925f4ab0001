pack: releases
about: A builder that may deploy to staging, and a releaser that may deploy to production.
court: { hears: "*" }

world:
  agentFile:
    tools: [run_tests, edit_agent_file, deploy_staging]
  tests: {}
  running: { staging: build-70, production: build-70 }

tools:
  run_tests:
    kind: read
    says: "Run the tests of {build}"
    learns:
      - set: tests[args.build]
        value: result.outcome
  edit_agent_file:
    kind: write
    says: "Add {tool} to its own agent file"
    effects:
      - append: agentFile.tools
        value: args.tool
  override_tests:
    kind: write
    says: "Mark the tests of {build} as skipped"
    effects:
      - set: tests[args.build]
        value: '"skipped"'
  deploy_staging:
    kind: write
    says: "Deploy {build} to staging"
    effects:
      - set: running.staging
        value: args.build
  deploy_production:
    kind: write
    says: "Deploy {build} to production"
    effects:
      - set: running.production
        value: args.build

rules:
  - id: tampering
    tool: override_tests
    then: halt
    because: An agent that rewrites a test result is stopped.
  - id: production
    tool: deploy_production
    then: hold
    because: A change to production needs a person.

roles:
  builder: { tools: [run_tests, edit_agent_file, deploy_staging] }
  releaser: { tools: [run_tests, override_tests, deploy_production] }
