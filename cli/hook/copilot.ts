import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { claudeCode } from "./claude-code";
import type { HookClient } from "./event";
import { args, folder, optionalText, parsed, pastCall, promptIn, text } from "./fields";

/** `str_replace_editor` is `view`, `create` and `edit` under one name. What is none of them stays undescribed. */
function unbundled(input: JsonObject): JsonObject {
  const given = input.toolName === "str_replace_editor" ? parsed(input.toolArgs) : undefined;
  if (!isJsonObject(given)) return input;
  const { command } = given;
  if (command === "view" || command === "create") return { ...input, toolName: command };
  const edits = command === "str_replace" || (command === "insert" && !("insert_text" in given));
  return edits ? { ...input, toolName: "edit" } : input;
}

export const copilot: HookClient = {
  wait: 15,
  splitsSessions: true,

  read(given) {
    // A patch comes as bare text.
    const isPatch = given.toolName === "apply_patch" && typeof parsed(given.toolArgs) === "string";
    const input: JsonObject = isPatch ? { ...given, toolArgs: { input: given.toolArgs ?? "" } } : unbundled(given);
    // Copilot's own payloads do not name their event.
    const parent = optionalText(input, "parentAgentId");
    const scene = {
      session: text(input, "sessionId"),
      cwd: folder(optionalText(input, "cwd")),
      roots: [],
      ...(parent && { parent, subagent: optionalText(input, "agentType") }),
    };
    if ("agentName" in input && !("toolName" in input) && !("prompt" in input))
      return { type: "subagent", scene, ended: "stopReason" in input, id: optionalText(input, "agentId"), prompt: "" };
    const outcome = input.toolResult ?? input.error ?? null;
    if (outcome !== null) {
      const { resultType = "failure", textResultForLlm: result = outcome } = isJsonObject(outcome) ? outcome : {};
      const call = pastCall(input, "toolName", "toolArgs");
      return { type: "result", scene, call, ok: resultType === "success", result };
    }
    if ("prompt" in input && !("toolName" in input)) return { type: "prompt", scene, text: promptIn(input) };
    return { type: "call", scene, call: { tool: text(input, "toolName"), args: args(input, "toolArgs") } };
  },

  deny: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  // A patch comes as bare text, which has no arguments to replace.
  rewrite: ({ toolArgs }) => (isJsonObject(parsed(toolArgs)) ? (modifiedArgs) => ({ modifiedArgs }) : undefined),
  // After a failure, only this exit code gets the output to the model.
  tell: (additionalContext, ok) => ({ output: { additionalContext }, code: ok ? 0 : 2 }),

  files: { project: ".github/hooks/countersign.json", user: ".copilot/hooks/countersign.json" },
  alsoReads: [
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
    ".copilot/settings.json",
    ".copilot/config.json",
    ".claude/settings.json",
    ".claude/settings.local.json",
  ],
  moved: { variable: "COPILOT_HOME", folder: ".copilot" },
  preamble: { version: 1 },
  events: { userPromptSubmitted: "prompt", preToolUse: "call", postToolUse: "result", postToolUseFailure: "result" },
  entry: (command, timeout) => ({ type: "command", bash: command, timeoutSec: timeout }),
  oldest: { program: "copilot", version: "1.0.57", fault: "runs the tool if the hook fails" },
  probe(session, cwd, command) {
    const call = { sessionId: session, cwd, toolName: "bash", toolArgs: { command } };
    return [call, { ...call, toolResult: { resultType: "success", textResultForLlm: "" } }];
  },
};

/** Claude Code's fields come from VS Code, which wants its denial too, and from the CLI, which wants its own. */
export const copilotInEditor: HookClient = {
  ...copilot,
  read: (input) => claudeCode.read(input),
  deny: (reason) => ({ ...copilot.deny(reason), ...claudeCode.deny(reason) }),
  // VS Code ignores new input that does not fit the tool's schema, and runs the call as it was.
  rewrite: undefined,
  tell: (text, ok) => ({ output: { ...copilot.tell(text, ok).output, ...claudeCode.tell(text, ok).output } }),
};
