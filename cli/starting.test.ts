import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { lockDataDir } from "@/server/database/lock";
import { bin, countersign } from "@/test/command-line";
import { root } from "@/test/deployment";
import { scratchFolder } from "@/test/scratch-folder";

const serve = (port: number, data: string) => countersign(["serve", "--no-pages", `--port=${port}`, `--data=${data}`]);

it("says what to do about a busy port", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address() as AddressInfo;
  const { code, stderr } = await serve(port, scratchFolder());
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^.*Port ${port} is in use. .*--port.*\n$`));
});

it("says what to do about a locked data folder", async () => {
  const data = scratchFolder();
  onTestFinished(lockDataDir(data));
  const { code, stderr } = await serve(0, data);
  expect(code).toBe(1);
  expect(stderr).toContain(`Another Countersign process is using ${data}. Stop it, choose another folder with --data`);
});

/** Runs a shell command in which every Node claims to be this version. */
function underNode(version: string, command: string) {
  const claim = `Object.defineProperty(process.versions, "node", { value: "${version}" });`;
  const env = { ...process.env, NODE_OPTIONS: `--require "${scratchFolder({ "claim.cjs": claim })}/claim.cjs"` };
  return spawnSync(command, { shell: true, cwd: root, env, encoding: "utf8" });
}

it.each(["18.20.8", "20.18.3"])("says what to do about Node %s", async (version) => {
  const { scripts } = await import("../package.json");
  // The check comes first in each, in a process of its own.
  const first = [scripts.start, scripts.test, scripts.prepare].map((script) => script.split("&&")[0]);
  for (const command of new Set([`node "${bin}" --help`, ...first])) {
    expect(command).not.toContain("scripts/");
    const { status, stderr } = underNode(version, command);
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: `Countersign needs Node.js 20.19 or newer, and this is ${version}. Get it from https://nodejs.org.\n`,
    });
  }
});

it.each(["20.19.0", "22.0.0"])("runs on Node %s", (version) => {
  expect(underNode(version, `node "${bin}" --help`).status).toBe(0);
});
