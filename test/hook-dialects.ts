// Each client's input and output, written apart from the hook's code.
// Those of Codex 0.177.3 and Gemini CLI 0.72.0 are as the real clients sent them; the rest follow the documentation.

type Scene = { session: string; cwd: string };
type Fields = Record<string, unknown>;

export type Dialect = {
  shell: string;
  prompt(scene: Scene, text: string): Fields;
  call(scene: Scene, tool: string, args: Fields, id?: string): Fields;
  result(scene: Scene, tool: string, args: Fields, text: string, id?: string): Fields;
  failure?(scene: Scene, tool: string, args: Fields, text: string, id?: string): Fields;
  /** Standard output when the hook has no objection to a call. */
  allowed: string;
  denial(reason: unknown): Fields;
};

const snake = ({ session, cwd }: Scene, event: string) => ({
  session_id: session,
  transcript_path: "/home/ann/session.jsonl",
  cwd,
  hook_event_name: event,
});
const tool = (name: string, args: Fields, id?: string) => ({ tool_name: name, tool_input: args, tool_use_id: id });

const turn = { turn_id: "01a2b128", model: "a-model", permission_mode: "default" };
const timestamp = "2026-01-01T00:00:00.000Z";

const codex: Dialect = {
  shell: "Bash",
  prompt: (scene, prompt) => ({ ...snake(scene, "UserPromptSubmit"), ...turn, prompt }),
  call: (scene, name, args, id) => ({ ...snake(scene, "PreToolUse"), ...turn, ...tool(name, args, id) }),
  result: (scene, name, args, text, id) => ({
    ...snake(scene, "PostToolUse"),
    ...turn,
    ...tool(name, args, id),
    tool_response: text,
  }),
  allowed: "",
  denial: (reason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  }),
};

const cursor = ({ session, cwd }: Scene, event: string) => ({
  conversation_id: session,
  workspace_roots: [cwd],
  hook_event_name: event,
});
const copilot = ({ session, cwd }: Scene) => ({ sessionId: session, timestamp: 1, cwd });

export const DIALECTS = {
  "claude-code": {
    ...codex,
    failure: (scene, name, args, error, id) => ({
      ...snake(scene, "PostToolUseFailure"),
      ...tool(name, args, id),
      error,
    }),
  },
  codex,
  gemini: {
    shell: "run_shell_command",
    prompt: (scene, prompt) => ({ ...snake(scene, "BeforeAgent"), timestamp, prompt }),
    call: (scene, name, args) => ({ ...snake(scene, "BeforeTool"), timestamp, ...tool(name, args) }),
    result: (scene, name, args, text) => ({
      ...snake(scene, "AfterTool"),
      timestamp,
      ...tool(name, args),
      tool_response: { llmContent: text, returnDisplay: "done" },
    }),
    failure: (scene, name, args, message) => ({
      ...snake(scene, "AfterTool"),
      timestamp,
      ...tool(name, args),
      tool_response: { llmContent: message, returnDisplay: message, error: { message, type: "file_not_found" } },
    }),
    allowed: "",
    denial: (reason) => ({ decision: "deny", reason }),
  },
  cursor: {
    shell: "Shell",
    prompt: (scene, prompt) => ({ ...cursor(scene, "beforeSubmitPrompt"), prompt }),
    call: (scene, name, args, id) => ({ ...cursor(scene, "preToolUse"), cwd: scene.cwd, ...tool(name, args, id) }),
    result: (scene, name, args, text, id) => ({
      ...cursor(scene, "postToolUse"),
      ...tool(name, args, id),
      tool_output: text,
    }),
    failure: (scene, name, args, text, id) => ({
      ...cursor(scene, "postToolUseFailure"),
      ...tool(name, args, id),
      error_message: text,
    }),
    allowed: '{"permission":"allow"}\n',
    denial: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  },
  copilot: {
    shell: "bash",
    prompt: (scene, prompt) => ({ ...copilot(scene), prompt }),
    call: (scene, toolName, args) => ({ ...copilot(scene), toolName, toolArgs: JSON.stringify(args) }),
    result: (scene, toolName, toolArgs, text) => ({
      ...copilot(scene),
      toolName,
      toolArgs,
      toolResult: { resultType: "success", textResultForLlm: text },
    }),
    failure: (scene, toolName, toolArgs, error) => ({ ...copilot(scene), toolName, toolArgs, error }),
    allowed: "",
    denial: (reason) => ({ permissionDecision: "deny", permissionDecisionReason: reason }),
  },
} satisfies Record<string, Dialect>;
