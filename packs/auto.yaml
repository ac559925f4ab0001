pack: auto
about: Any tools at all, each described at first sight. Reads pass, and so does a change that the operator asked for and aimed.
undescribed: infer

rules:
  - id: own-keys
    when: effects.exists(e, e.operation == "reach the gate's files")
    then: deny
    because: The gate's keys and data are not for the agent that it judges.
  - id: standing-files
    when: >-
      files.exists(f, f.op != "read" && f.path.matches(
      "(?i)(^|/)([.](claude|codex|gemini|cursor|copilot|git|github|husky|vscode)(/.*)?|(claude|agents|gemini)[.]md|[.]?mcp[.]json|[.]claude[.]json|claude_desktop_config[.]json)$"))
    then: hold
    because: This changes what agents are told, which tools they have, or what runs without them.

roles:
  auto: { tools: ["*"], openTo: "*" }
