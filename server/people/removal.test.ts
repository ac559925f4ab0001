import { once } from "node:events";
import { request } from "node:http";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { invite, move, second, signIn } from "@/lib/client/signing";
import { postgresEngine } from "@/test/databases";
import { enrolPerson, SETUP_CODE, startDeployment, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { serve, type Serving } from "../serve";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

let gate: Deployment;
beforeEach(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS);
});
afterEach(() => gate.close());

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
const codeOf = (call: Promise<unknown>) =>
  call.then(
    () => "answered",
    ({ code }) => code,
  );

describe.skipIf(postgresEngine.skip)("on another node", () => {
  let other: Serving;
  beforeEach(async () => void (other = await serve(gate.options)));
  afterEach(() => other.close());

  it("a removed person loses their session, stream, wait and unfinished request", async () => {
    const { id: held } = await (await gate.agent("clerk")).propose("purge");
    const { id, token } = await gate.person("approver");
    const client = new Client({ url: other.url, token });
    const stream = await client.send("watch");
    const waits = vi.spyOn(other.context.traffic.shareOf(id), "wait");
    const wait = codeOf(client.call("getCase", { id: held, query: { wait: 300 } }));
    const requests = vi.spyOn(other.context.traffic.shareOf(id), "request");
    const headers = { authorization: `Bearer ${token}` };
    const slow = request(`${other.url}/api/v1/constitution/preview`, { method: "POST", headers });
    slow.write('{"source":');
    await until(() => expect([waits.mock.calls.length, requests.mock.calls.length]).toEqual([1, 1]));

    await move(gate.owner, { type: "remove-person", person: id });
    expect(await codeOf(client.call("listHolds"))).toBe("unauthenticated");
    expect((await once(slow.end('"pack: p"}'), "response"))[0].statusCode).toBe(401);
    expect(await wait).toBe("unauthenticated");
    const told = [...(await stream.text()).matchAll(/"size":(\d+)/g)].map(([, size]) => Number(size));
    expect(Math.max(...told)).toBeLessThan(gate.context.store.tree.size);
  });

  it("a revoked key loses its wait, and its next call", async () => {
    const agent = await gate.agent("clerk");
    const client = new Client({ url: other.url, token: agent.key });
    const propose = (tool: string) => client.call("propose", { id: agent.run, body: { tool, args: {} } });
    const { id } = await propose("purge");
    const waits = vi.spyOn(other.context.traffic.shareOf(agent.id), "wait");
    const wait = client.call("getCase", { id, query: { wait: 300 } });
    await until(() => expect(waits).toHaveBeenCalled());

    await gate.owner.client.call("revokeAgent", { id: agent.id });
    expect(await codeOf(propose("read_invoice"))).toBe("unauthenticated");
    expect(await wait).toMatchObject({ status: "expired" });
  });
});

// Each way in docs/approving.md#a-lost-passkey.
describe("after a key is lost", () => {
  it("a second key revokes it alone, whatever the quorum, and adds another", async () => {
    const { owner } = gate;
    const spare = await enrolPerson(gate.url, (await invite(owner, { person: owner.id })).code, "Owner");
    await gate.person("security");
    await move(owner, { type: "set-quorum", size: 2 });

    expect((await move(spare, { type: "revoke-key", key: owner.keyId })).status).toBe("carried");
    expect(await codeOf(owner.client.call("getSession"))).toBe("unauthenticated");
    expect(await codeOf(signIn(owner))).toBe("bad_signature");
    const next = await enrolPerson(gate.url, (await invite(spare, { person: owner.id })).code, "Owner");
    expect(next.id).toBe(owner.id);
  });

  it("the quorum removes the person and invites them anew", async () => {
    const { owner } = gate;
    const [lost, officer] = [await gate.person("approver"), await gate.person("security")];
    await move(owner, { type: "set-quorum", size: 2 });
    expect(await codeOf(invite(owner, { person: lost.id }))).toBe("forbidden");

    await second(officer, (await move(owner, { type: "remove-person", person: lost.id })).statement);
    expect(await codeOf(signIn(lost))).toBe("bad_signature");
    const { code, motion } = await invite(owner, { as: "approver" });
    await second(officer, motion.statement);
    const back = await enrolPerson(gate.url, code, "approver");
    expect((await back.approve((await (await gate.agent("clerk")).propose("purge")).id)).status).toBe("allowed");
  });

  it("nobody replaces the only owner, and security officers govern on", async () => {
    const officer = await gate.person("security");
    expect((await invite(officer, { as: "owner" })).motion.status).toBe("pending");
    expect(await codeOf(move(officer, { type: "revoke-key", key: gate.owner.keyId }))).toBe("conflict");
    expect(await codeOf(enrolPerson(gate.url, SETUP_CODE, "Owner"))).toBe("bad_invitation");

    const back = await enrolPerson(gate.url, (await invite(officer, { as: "approver" })).code, "Owner");
    expect((await back.approve((await (await gate.agent("clerk")).propose("purge")).id)).status).toBe("allowed");
    expect((await back.client.send("exportBundle").then((bundle) => bundle.text())).length).toBeGreaterThan(0);
  });
});
