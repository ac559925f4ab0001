import { codexToolName } from "@/lib/policy/spellings";
import { claudeCode, withInput } from "./claude-code";
import { isRecent, NAMES_FOLDER, placed } from "./codex-folder";
import type { HookClient } from "./event";
import { parsed } from "./fields";

/** Codex speaks Claude Code's dialect. It has no event for a failure and no setting that fails closed. */
export const codex: HookClient = {
  ...claudeCode,
  read(input) {
    const { tool_name: name, tool_input: given } = input;
    if (typeof name !== "string") return claudeCode.read(input);
    // A script comes as bare text.
    const isScript = name === "exec" && typeof given === "string" && typeof parsed(given) === "string";
    const event = claudeCode.read({
      ...input,
      tool_name: codexToolName(name),
      ...(isScript && { tool_input: { input: given } }),
    });
    const isShell = event.type === "call" && name === "Bash";
    return isShell ? { ...event, scene: placed(event.scene, input) } : event;
  },
  // An old version takes new input for a fault, and runs the call as it was. A script has no arguments to replace.
  rewrite(input) {
    const { tool_name: name } = input;
    return typeof name === "string" && /^(?:Bash|apply_patch)$|^mcp__/.test(name) && isRecent(input)
      ? withInput
      : undefined;
  },
  files: { project: ".codex/hooks.json", user: ".codex/hooks.json" },
  moved: { variable: "CODEX_HOME", folder: ".codex" },
  events: { UserPromptSubmit: "prompt", PreToolUse: "call", PostToolUse: "result", Stop: "closing" },
  entry: (command, timeout) => ({ hooks: [{ type: "command", command, timeout }] }),
  oldest: { program: "codex", version: NAMES_FOLDER, fault: "does not tell the hook in which folder a command runs" },
  afterwards: "Codex skips these hooks until you trust them: open /hooks in Codex.",
};
