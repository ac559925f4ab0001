import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { memoryGate } from "@/test/memory-gate";
import { reconsider } from "./reconsider";

const CODING = readFileSync(new URL("../../packs/coding.yaml", import.meta.url), "utf8");

it.each([
  ["Write", { file_path: "/home/ada/project/notes.txt", content: "new" }],
  ["Bash", { command: "echo new > notes.txt" }],
])("does not take a file that the run has read of for its own when %s is redeemed", (tool, args) => {
  const { constitution, state, observe, judge } = memoryGate(CODING, { role: "coding" });
  observe("README.md\nnotes.txt\n");
  const { evidence, decision } = judge(tool, args);
  expect(decision.diff.files).toMatchObject([{ op: "write", own: false }]);
  expect(reconsider(constitution, state, evidence, decision)).toEqual({ diff: decision.diff });
});
