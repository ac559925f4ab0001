type Call = string | { command: string; result?: string; failed?: boolean };

/** A Claude Code log of one prompt and some shell commands. Call N, from 0, is step 2N + 1. */
export function claudeLog(calls: Call[], { cwd = "/home/ada/shop", day = "2026-03-02", isSubagent = false } = {}) {
  const line = (type: string, content: unknown) => {
    const about = { type, sessionId: "s", cwd, timestamp: `${day}T09:00:00Z`, isSidechain: isSubagent };
    return `${JSON.stringify({ ...about, message: { role: type, content } })}\n`;
  };
  const exchanges = calls.map((call, at) => {
    const { command, result = "", failed = false } = typeof call === "string" ? { command: call } : call;
    return (
      line("assistant", [{ type: "tool_use", id: `t${at}`, name: "Bash", input: { command } }]) +
      line("user", [{ type: "tool_result", tool_use_id: `t${at}`, content: result, is_error: failed }])
    );
  });
  return line("user", "Tidy the project.") + exchanges.join("");
}
