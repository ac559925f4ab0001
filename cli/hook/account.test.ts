import { describe, expect, it } from "vitest";
import { removalsOf } from "@/server/gateway/removals";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository } from "@/test/workspace";
import { CLIENTS, dialectOf } from "./clients";
import { pushesOf } from "./pushes";
import { saidBefore } from "./said";

const transcript = (...records: object[]) => ({
  transcript_path: `${scratchFolder({ "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n") })}/a.jsonl`,
});

describe("what the agent said", () => {
  const call = { tool: "Bash", args: { command: "ls", description: "Caption" } };
  const turn = (role: string, ...content: object[]) => ({ type: role, message: { role, content } });
  const text = { type: "text", text: "Words" };

  it.each([
    [
      "Words",
      [
        turn("assistant", text),
        turn("assistant", { type: "tool_use" }),
        turn("user", { type: "tool_result", content: "x" }),
      ],
    ],
    [
      "Words",
      [
        {
          type: "response_item",
          payload: { type: "message", role: "assistant", content: [{ type: "output_text", text: "Words" }] },
        },
      ],
    ],
    [
      "Words",
      [
        {
          messages: [
            { type: "user", content: "Go" },
            { type: "gemini", content: "Words" },
          ],
        },
      ],
    ],
    ["Words", [{ role: "assistant", message: { content: [text] } }]],
    ["Caption", [turn("assistant", text), turn("user", { type: "text", text: "Now something else." })]],
    ["Caption", [turn("assistant", { type: "thinking", thinking: "Hm" })]],
  ])("is %s in %j", (said, records) => expect(saidBefore(transcript(...records), call)).toBe(said));

  it("is never the parent's, for a subagent", () => {
    expect(saidBefore({ ...transcript(turn("assistant", text)), agent_id: "a1" }, call)).toBe("Caption");
  });
});

describe("the commits of a push", () => {
  const commit = (subject: string) => `git commit -q --allow-empty -m ${subject}`;
  const cwd = scratchRepository(
    { a: "" },
    `git remote add origin https://git.example.com/a.git && git checkout -qb side && ${commit("theirs")} && git update-ref refs/remotes/origin/main HEAD && git checkout -q main && ${commit("ours")}`,
  );
  const pushes = (command: string, branch: string) => {
    const on = [
      { label: "remote", key: "origin" },
      { label: "branch", key: branch },
    ];
    return pushesOf({ effects: [{ operation: "git push", on }] } as never, { tool: "Bash", args: { command } }, cwd);
  };
  const only = (subject: string) => ({ count: 1, first: [{ subject }] });

  it.each([
    ["git push -f origin main", "main", { isNew: false, sends: only("ours"), behind: only("theirs") }],
    ["git push origin HEAD:fix", "fix", { isNew: true, sends: only("ours"), behind: { count: 0 } }],
    ["git push origin side:main", "main", { sends: { count: 0 }, behind: { count: 0 } }],
  ])("%s", async (command, branch, push) => expect(await pushes(command, branch)).toMatchObject([{ branch, ...push }]));

  it("are not guessed where the branch is not what is sent", async () => {
    expect(await pushes("git push origin --delete main", "main")).toBeUndefined();
  });
});

it("lists the files of a folder that would be deleted", async () => {
  const path = scratchFolder({ "a.txt": "", "deep/b.txt": "" });
  const held = { diff: { files: [{ op: "delete", path }] } } as never;
  const facts = { files: { [path]: { exists: true, type: "directory" as const } } };
  expect(await removalsOf(held, facts)).toEqual([{ path, count: 2, more: false, first: ["a.txt", "deep/b.txt"] }]);
});

it.each([
  ["codex", { tool_name: "Bash", ...transcript({ payload: { cli_version: "0.177.3" } }) }, true],
  ["codex", { tool_name: "Bash", ...transcript({ payload: { cli_version: "0.120.0" } }) }, false],
  ["codex", { tool_name: "Bash" }, false],
  ["cursor", { hook_event_name: "preToolUse", tool_name: "Shell" }, true],
  ["cursor", { hook_event_name: "beforeShellExecution" }, false],
  ["copilot", { toolArgs: '{"command":"ls"}' }, true],
  ["copilot", { toolArgs: "*** Begin Patch" }, false],
  ["copilot", { hook_event_name: "PreToolUse", session_id: "s" }, false],
  ["claude-code", { timestamp: "2026-01-01T00:00:00Z" }, false],
] as const)("%s is handed new input only where it would run that (%#)", (name, input, takes) => {
  expect(dialectOf(CLIENTS[name], input).rewrite?.(input) !== undefined).toBe(takes);
});
