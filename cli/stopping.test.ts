import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { startServe } from "@/test/command-line";
import { postgresEngine } from "@/test/databases";

/** Makes the server's last deadline come at once. */
const HURRY = `const later = setTimeout;
  globalThis.setTimeout = (work, ms, ...rest) => later(work, ms === 20_000 ? 0 : ms, ...rest)`;

/** A server that cannot finish stopping, as a request's body never comes. */
async function stuckServer(env = {}) {
  const { url, dataDir } = await postgresEngine.create();
  const server = await startServe(["--port=0", `--data=${dataDir}`], { DATABASE_URL: url!, ...env });
  onTestFinished(async () => void (await server.stop("SIGKILL")));
  const stuck = request(`${server.url}/api/v1/session`, { method: "POST", headers: { expect: "100-continue" } });
  stuck.on("error", () => undefined);
  await once(stuck, "continue");
  return server;
}

describe.skipIf(postgresEngine.skip)("a server that is slow to stop", () => {
  it("gives up with exit code 1, and says so in its log", async () => {
    const server = await stuckServer({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(HURRY)}` });
    expect(await server.stop()).toBe(1);
    const lines = (await server.stderr).trim().split("\n");
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { level: "info", doing: "stopping" },
      { level: "error", error: expect.stringContaining("Gave up after 20 seconds") },
    ]);
  });

  it("takes no new connection, and ends at a second signal", async () => {
    const server = await stuckServer();
    void server.stop("SIGTERM");
    const refusal = () => fetch(`${server.url}/api/live`).catch(({ cause }) => cause.code);
    await expect.poll(refusal, { timeout: 8000 }).toBe("ECONNREFUSED");
    expect(await server.stop("SIGINT")).toBeNull();
  });
});
