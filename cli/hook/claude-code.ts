import type { JsonObject } from "@/lib/base/json";
import { answersInClaudeCode, answersItself } from "@/lib/lab/import/answers";
import type { HookClient, Scene } from "./event";
import { args, closingIn, optionalText, otherEvent, pastCall, promptIn, sceneIn, text } from "./fields";

export const withInput = (updatedInput: JsonObject): JsonObject => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput },
});

export const claudeCode: HookClient = {
  wait: 50,

  read(input) {
    const name = text(input, "hook_event_name");
    const id = optionalText(input, "tool_use_id");
    const scene = (): Scene => ({
      ...sceneIn(input),
      subagent: optionalText(input, "agent_type") ?? optionalText(input, "agent_id"),
    });
    switch (name) {
      case "UserPromptSubmit": {
        // A session started with --agent has a type too, but only a subagent has an id.
        const { subagent, ...own } = scene();
        return { type: "prompt", scene: input.agent_id ? { ...own, subagent } : own, text: promptIn(input) };
      }
      case "PreToolUse": {
        const call = { id, tool: text(input, "tool_name"), args: args(input, "tool_input") };
        if (answersItself(call.tool, call.args)) throw new Error('Ask the question without "answers".');
        return { type: "call", scene: scene(), call };
      }
      case "PostToolUse":
      case "PostToolUseFailure": {
        const call = { id, ...pastCall(input, "tool_name", "tool_input") };
        const result = input.tool_response ?? input.tool_result ?? input.error ?? null;
        const ok = name === "PostToolUse";
        const answers = ok && !input.agent_id ? answersInClaudeCode(call.tool, call.args, result) : [];
        return { type: "result", scene: scene(), call, ok, result, answers };
      }
      case "Stop":
        return closingIn(input, "last_assistant_message");
      default:
        return otherEvent(name);
    }
  },

  deny: (reason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  }),
  // Copilot and VS Code also run these hooks, and may ignore the new input. Only their events bear a time.
  rewrite: (input) => ("timestamp" in input ? undefined : withInput),
  tell: (additionalContext, ok) => ({
    output: { hookSpecificOutput: { hookEventName: ok ? "PostToolUse" : "PostToolUseFailure", additionalContext } },
  }),
  blockPrompt: (reason) => ({ decision: "block", reason }),

  files: { project: ".claude/settings.local.json", user: ".claude/settings.json" },
  moved: { variable: "CLAUDE_CONFIG_DIR", folder: ".claude" },
  events: {
    UserPromptSubmit: "prompt",
    PreToolUse: "call",
    PostToolUse: "result",
    PostToolUseFailure: "result",
    Stop: "closing",
  },
  entry: (command, timeout, stage) => ({
    ...((stage === "call" || stage === "result") && { matcher: "*" }),
    hooks: [
      { type: "command", command, timeout, ...((stage === "call" || stage === "prompt") && { onFailure: "block" }) },
    ],
  }),
  oldest: { program: "claude", version: "2.1.295", fault: "runs the tool if the hook times out" },
  probe(session, cwd, command) {
    const call = { session_id: session, cwd, tool_name: "Bash", tool_input: { command } };
    return [
      { ...call, hook_event_name: "PreToolUse" },
      { ...call, hook_event_name: "PostToolUse", tool_response: "" },
    ];
  },
};
