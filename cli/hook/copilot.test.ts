import { expect, it } from "vitest";
import { copilot } from "./copilot";

it.each([
  [{ command: "view" }, "view"],
  [{ command: "create", file_text: "a" }, "create"],
  [{ command: "str_replace", old_str: "a", new_str: "b" }, "edit"],
  [{ command: "insert", new_str: "b" }, "edit"],
  [{ command: "insert", insert_text: "b" }, "str_replace_editor"],
  [{ command: "undo_edit" }, "str_replace_editor"],
])("takes str_replace_editor with %j as %s, in the call and in its result", (given, tool) => {
  const args = { ...given, path: "a.txt" };
  const input = { sessionId: "s", cwd: "/srv", toolName: "str_replace_editor", toolArgs: JSON.stringify(args) };
  expect(copilot.read(input)).toMatchObject({ type: "call", call: { tool, args } });
  expect(copilot.read({ ...input, toolResult: {} })).toMatchObject({ type: "result", call: { tool, args } });
});
