import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { Client } from "./client";

/** Plain HTTP that sends every caller elsewhere, as a proxy's port 80 does. */
async function redirector(): Promise<string> {
  const server = createServer((_, outgoing) => outgoing.writeHead(301, { location: "/" }).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe("a server that cannot be reached", () => {
  it.each([
    ["http", /cannot be reached \(unexpected redirect\)\.$/],
    ["https", /cannot be reached \(ERR_SSL_\w+\)\.$/],
  ])("is reported with the cause over %s", async (scheme, message) => {
    const call = new Client({ url: `${scheme}://${await redirector()}` }).call("getManifest");
    await expect(call).rejects.toMatchObject({ code: "unavailable", message: expect.stringMatching(message) });
  });

  it("is reported without a key that no header can hold", async () => {
    const call = new Client({ url: `http://${await redirector()}`, token: "hunter\n2" }).call("getManifest");
    await expect(call).rejects.toThrow(/cannot be reached\.$/);
  });
});
