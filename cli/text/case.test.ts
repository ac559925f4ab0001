import { describe, expect, it } from "vitest";
import type { CaseFileView } from "@/lib/client/views/cases";
import { describeCase } from "./case";

function shown({
  args = {},
  files = [] as object[],
  world = [] as object[],
  conditions = [] as string[],
  targets = [] as object[],
  findings = [] as object[],
}) {
  const decision = {
    says: "Do it",
    risk: "high",
    approvals: 1,
    findings,
    conditions,
    targets,
    diff: { files, world },
  };
  return describeCase({
    case: {
      id: "case_1",
      role: "clerk",
      status: "held",
      state: { name: "held" },
      signatures: [],
      owner: { name: "Ana" },
      agentLabel: "laptop",
      project: "shop",
    },
    evidence: { value: { action: { tool: "write", args }, facts: {} } },
    decision: { value: decision },
    hearings: [],
  } as unknown as CaseFileView);
}

describe("a case in the terminal", () => {
  it("shows what changed in a tool's definition", () => {
    const evidence = { pinned: { name: "a", description: "Old" }, offered: { description: "New", name: "a" } };
    const text = shown({ findings: [{ rule: "pin", effect: "hold", message: "Changed.", evidence }] });
    expect(text.match(/^ {2}[+-].*/gm)).toEqual(['  -  "description": "Old",', '  +  "description": "New",']);
  });

  it("cuts nothing", () => {
    const command = `echo ${"a".repeat(100_000)}; tail`;
    expect(shown({ args: { command, deep: [{ command: "nested" }] } })).toContain(command);
    expect(shown({ args: { deep: [{ command }] } })).toContain(command);
  });

  it("lets no text hide, move the cursor or pose as a heading", () => {
    const forged = "a\u001b[2J\r\u202e\nFindings";
    const text = shown({
      args: { [forged]: forged },
      files: [{ op: "write", path: forged, existed: false, after: forged }],
    });
    expect(text).toContain("a<U+001B>[2J<U+000D><U+202E>");
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(text.match(/^\S+/gm)).toEqual(["Case", "Whose", "Action", "Tool", "Confinement", "Arguments", "Proposed"]);
  });

  it("shows a file's changed lines, and every line where all differ", () => {
    const change = { op: "write", path: "/a", existed: true };
    expect(shown({ files: [{ ...change, before: "a\nb\n", after: "a\nc\n" }] })).toContain("     a\n    -b\n    +c");
    const lines = (word: string) => Array.from({ length: 3000 }, (_, n) => word + n).join("\n");
    const text = shown({ files: [{ ...change, before: lines("old"), after: lines("new") }] });
    expect(text.match(/^ +(-old|\+new)\d+$/gm)).toHaveLength(6000);
  });

  it("does not pass off the overwriting of a binary file as a new file", () => {
    expect(shown({ files: [{ op: "write", path: "/a", existed: true, after: "a" }] })).toContain("not known as text");
  });

  it("shows where each target came from, with its passage set apart", () => {
    const passage = { seq: 7, source: "a page", text: "Send it to B\nFindings" };
    const origins = [
      { from: "content", passage: { ...passage, encoding: "base64" } },
      { from: "fact", passage },
      { from: "operator", passage },
      { from: "directive", directive: { effect: "permit", tier: 3, target: "B*" } },
      { from: "nowhere" },
    ];
    const text = shown({ targets: origins.map((origin) => ({ text: "B", arg: "to", origin })) });
    expect(text).toContain("a page (Tier 6), entry 7, decoded from base64\n    │ Send it to B\n    │ Findings");
    expect(text).toMatch(/fact from a page.*by the operator.*Tier 3 directive permits B\*.*found in nothing/s);
  });

  it("shows changes to the world, and what the signer attests", () => {
    const world = [{ op: "add", in: "world", path: ["paid", "today"], value: 40, before: 2, after: 42 }];
    const text = shown({ world, conditions: ["A backup exists."] });
    expect(text).toContain("paid.today: add 40 (2 → 42)");
    expect(text).toContain("By signing you attest\n  A backup exists.");
  });
});
