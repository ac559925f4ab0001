import { isJsonObject } from "@/lib/base/json";
import { answersTo } from "@/lib/lab/import/answers";
import type { HookClient } from "./event";
import { args, closingIn, otherEvent, parsed, pastCall, promptIn, sceneIn, text } from "./fields";

export const gemini: HookClient = {
  wait: 40,

  read(input) {
    const name = text(input, "hook_event_name");
    switch (name) {
      case "BeforeAgent":
        return { type: "prompt", scene: sceneIn(input), text: promptIn(input) };
      case "BeforeTool":
        return {
          type: "call",
          scene: sceneIn(input),
          call: { tool: text(input, "tool_name"), args: args(input, "tool_input") },
        };
      case "AfterTool": {
        const response = input.tool_response ?? null;
        const { llmContent = response, error } = isJsonObject(response) ? response : {};
        const call = pastCall(input, "tool_name", "tool_input");
        const given = call.tool === "ask_user" && !error && !input.mcp_context ? parsed(llmContent) : null;
        const answers = isJsonObject(given) ? answersTo(call.args.questions, given.answers) : [];
        return {
          type: "result",
          scene: sceneIn(input),
          call,
          ok: !error,
          result: error ? response : llmContent,
          answers,
        };
      }
      case "AfterAgent":
        return closingIn(input, "prompt_response");
      default:
        return otherEvent(name);
    }
  },

  deny: (reason) => ({ decision: "deny", reason }),
  rewrite: () => (args) => ({ hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: args } }),
  tell: (additionalContext) => ({ output: { hookSpecificOutput: { hookEventName: "AfterTool", additionalContext } } }),
  blockPrompt: (reason) => ({ decision: "deny", reason }),

  files: { project: ".gemini/settings.json", user: ".gemini/settings.json" },
  moved: { variable: "GEMINI_CLI_HOME", folder: "." },
  events: { BeforeAgent: "prompt", BeforeTool: "call", AfterTool: "result", AfterAgent: "closing" },
  entry: (command, timeout) => ({
    hooks: [{ name: "countersign", type: "command", command, timeout: timeout * 1000 }],
  }),
  oldest: { program: "gemini", version: "0.26.0", fault: "runs no hooks by default" },
  probe(session, cwd, command) {
    const call = { session_id: session, cwd, tool_name: "run_shell_command", tool_input: { command } };
    return [
      { ...call, hook_event_name: "BeforeTool" },
      { ...call, hook_event_name: "AfterTool", tool_response: { llmContent: "" } },
    ];
  },
};
