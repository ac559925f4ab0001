import { afterEach, expect, it, vi } from "vitest";
import { scratchFolder } from "@/test/scratch-folder";
import { git } from "./git";

afterEach(() => void vi.unstubAllEnvs());

it("leaves no timer running where git is missing", async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const before = timers();
  vi.stubEnv("PATH", scratchFolder());
  await expect(git(["--version"], { deadline: Date.now() + 60_000 })).rejects.toThrow("not installed");
  await new Promise(setImmediate);
  expect(timers()).toBeLessThanOrEqual(before);
});
