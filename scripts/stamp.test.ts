import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { buildIfStale } from "./stamp";

it("builds again only when a source changed or the last build failed", async () => {
  const root = mkdtempSync(path.join(tmpdir(), "countersign-stamp-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ["lib", "out"]) mkdirSync(path.join(root, folder));
  const write = (name, text) => writeFileSync(path.join(root, "lib", name), text);
  const builds = async (build = vi.fn()) => {
    await buildIfStale({ root, output: "out", sources: ["lib"], build });
    return build.mock.calls.length === 1;
  };

  write("a.ts", "one");
  expect(await builds()).toBe(true);
  write("a.ts", "one");
  write("a.test.ts", "a test");
  expect(await builds()).toBe(false);
  renameSync(path.join(root, "lib/a.ts"), path.join(root, "lib/b.ts"));
  expect(await builds()).toBe(true);

  write("b.ts", "two");
  await expect(builds(vi.fn().mockRejectedValue(new Error("broken")))).rejects.toThrow("broken");
  write("b.ts", "one");
  expect(await builds()).toBe(true);
});
