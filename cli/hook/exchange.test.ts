import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { exchange } from "./exchange";

const addresses = Object.values(networkInterfaces()).flatMap((ofOne) => ofOne.map(({ address }) => address));

it.for(["127.0.0.1", "::1"])("reaches a localhost that listens on %s alone", async (host, { skip }) => {
  skip(!addresses.includes(host));
  const server = createServer((request, response) => request.pipe(response)).listen(0, host);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = new URL(`http://localhost:${(server.address() as AddressInfo).port}`);
  expect(await exchange({ method: "POST", url, headers: {}, body: "Grüße" })).toEqual({ status: 200, text: "Grüße" });
});
