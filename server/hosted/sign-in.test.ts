import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { createAgentKey } from "@/lib/client/signing";
import { download } from "@/test/bundles";
import { quickestEngine, startDeployment, type Deployment } from "@/test/deployment";
import { plain } from "@/test/mcp-client";
import { MACHINE, startOAuthUpstream } from "@/test/oauth-upstream";
import { scratchFolder } from "@/test/scratch-folder";
import { sealed } from "../database/schema";
import { serve } from "../serve";
import { readUpstreams } from "../settings/upstreams-file";

let deployment: Deployment;
let remote: Awaited<ReturnType<typeof startOAuthUpstream>>;
let key: string;
const logs: unknown[] = [];
beforeEach(() => {
  for (const level of ["error", "warn", "log"] as const)
    vi.spyOn(console, level).mockImplementation((...line) => void logs.push(line));
});
const fileOf = (mcpServers: object) => `${scratchFolder({ "up.json": JSON.stringify({ mcpServers }) })}/up.json`;

beforeAll(async () => {
  remote = await startOAuthUpstream();
  const { url, issuer } = remote;
  const unattended = { ...MACHINE, grant: "client_credentials", issuer };
  const COUNTERSIGN_UPSTREAMS = fileOf({
    tickets: { url, oauth: {} },
    robot: { url, oauth: { ...unattended, clientSecret: "${SECRET}" } },
    misled: { url, oauth: { ...unattended, issuer: `${issuer}/other` } },
    wrong: { url, oauth: { ...unattended, clientSecret: "not-the-secret" } },
  });
  deployment = await startDeployment(quickestEngine, { COUNTERSIGN_UPSTREAMS, SECRET: MACHINE.clientSecret });
  ({ key } = await createAgentKey(deployment.owner, { role: "auto" }));
});
afterAll(async () => {
  await deployment.close();
  remote.stop();
});

async function connect(name: string, node = deployment.url) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${node}/api/v1/mcp/${name}`), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}
const account = async (name = "tickets", node?: string) =>
  plain(await (await connect(name, node)).callTool({ name: "get_account" })).text;
const status = async () => (await deployment.owner.client.call("listUpstreams")).upstreams[0]!.signIn;
const begin = async () => (await deployment.owner.client.call("beginUpstreamSignIn", { id: "tickets" })).url;
const finish = (body, by = deployment.owner) => by.client.call("finishUpstreamSignIn", { id: "tickets", body });
const signIn = async () => finish(await remote.visit(await begin()));
const NOOR = "noor with [credential]";

it("runs nothing until someone signs in, and then acts as that account", async () => {
  expect(await status()).toEqual({ state: "signed-out" });
  expect(await account()).toMatch(/NOT run[^]*nobody is signed in/);

  const address = await begin();
  expect(Object.fromEntries(new URL(address).searchParams)).toMatchObject({
    code_challenge_method: "S256",
    resource: remote.url,
    redirect_uri: `${deployment.context.publicUrl}/settings/upstream`,
  });
  const answer = await remote.visit(address);
  await expect(finish(answer, await deployment.person("security"))).rejects.toThrow(/someone else/);
  await finish(answer);
  await expect(finish(answer)).rejects.toThrow(/is over/);
  expect(await status()).toMatchObject({ state: "signed-in", by: "Owner" });
  expect(await account()).toBe(NOOR);
  expect((await (await connect("tickets")).readResource({ uri: "account://me" })).contents).toMatchObject([
    { text: NOOR },
  ]);
});

it("keeps the sign-in through an attempt that is refused, forged or late", async () => {
  const answer = async () => remote.visit(await begin());
  await expect(finish({ state: (await answer()).state, error: "access_denied" })).rejects.toThrow(/access_denied/);
  await expect(finish({ ...(await answer()), iss: `${remote.issuer}/other` })).rejects.toThrow(/another provider/);
  await expect(finish({ ...(await answer()), code: (await answer()).code })).rejects.toThrow(/invalid_grant/);
  const late = await answer();
  deployment.advance(11 * 60_000);
  await expect(finish(late)).rejects.toThrow(/is over/);
  expect(await account()).toBe(NOOR);
});

it.skipIf(quickestEngine.name === "embedded")("shares the sign-in between nodes, which renew it once", async () => {
  const other = await serve(deployment.options);
  onTestFinished(other.close);
  expect(await account("tickets", other.url)).toBe(NOOR);
  const before = remote.state.grants.length;
  remote.lapseTokens();
  const nodes = [deployment.url, other.url, deployment.url, other.url];
  const lists = await Promise.all(nodes.map(async (node) => (await connect("tickets", node)).listResources()));
  expect(lists.map(({ resources }) => resources.length)).toEqual([1, 1, 1, 1]);
  expect(remote.state.grants.slice(before)).toEqual(["refresh_token"]);
});

it("outlasts a provider that is down, and ends when the provider or a person ends it", async () => {
  remote.lapseTokens();
  remote.state.down = true;
  expect(await account()).toMatch(/NOT run[^]*did not renew/);
  remote.state.down = false;
  expect(await account()).toBe(NOOR);

  remote.lapseTokens();
  await remote.revoke();
  expect(await account()).toMatch(/NOT run[^]*nobody is signed in/);
  expect(await status()).toMatchObject({ state: "lapsed" });
  await signIn();
  expect(await account()).toBe(NOOR);
  await deployment.owner.client.call("signOutOfUpstream", { id: "tickets" });
  expect(await account()).toMatch(/NOT run[^]*nobody is signed in/);
});

it("revokes the tokens at the provider, and is signed out even where that fails", async () => {
  const signOut = () => deployment.owner.client.call("signOutOfUpstream", { id: "tickets" });
  const before = await remote.liveTokens();
  await signIn();
  expect(await remote.liveTokens()).toBe(before + 2);
  await signOut();
  expect(await remote.liveTokens()).toBe(before);

  await signIn();
  remote.state.down = true;
  await expect(signOut()).rejects.toThrow("did not revoke");
  remote.state.down = false;
  expect(await status()).toEqual({ state: "signed-out" });
});

it("signs in by itself with a client's credentials, and only at their issuer", async () => {
  expect(await account("robot")).toBe("machine with [credential]");
  remote.lapseTokens();
  expect(await account("robot")).toBe("machine with [credential]");
  const before = remote.state.grants.length;
  expect(await account("misled")).toMatch(/NOT run[^]*another provider/);
  expect(await account("wrong")).toMatch(/NOT run[^]*invalid_client/);
  expect(remote.state.grants).toHaveLength(before);
});

it("follows an upstream to no provider that is not https", async () => {
  remote.state.names = remote.issuer.replace("http:", "ftp:");
  await expect(begin()).rejects.toThrow(/not https/);
  remote.state.names = remote.issuer;
});

it("leaves no token in the database, the ledger, the log or the list of upstreams", async () => {
  await signIn();
  const rows = await deployment.context.database.db.select().from(sealed);
  const seen = JSON.stringify([
    rows.map(({ name, value }) => [name, value, Buffer.from(value, "base64").toString("latin1")]),
    await download(deployment),
    await deployment.owner.client.call("listUpstreams"),
    logs,
  ]);
  expect([rows.length > 0, seen.includes("signed out."), remote.state.secrets.length > 8]).toEqual([true, true, true]);
  expect(remote.state.secrets.filter((secret) => seen.includes(secret))).toEqual([]);
});

it.each([
  [{ oauth: {}, headers: { Authorization: "Bearer abc" } }, /either oauth or the Authorization header/],
  [{ oauth: {}, url: "http://tickets.test/mcp" }, /needs an https url/],
  [{ oauth: { grant: "client_credentials", clientId: "a" } }, /needs oauth.clientSecret/],
  [{ oauth: { clientId: "a", clientSecret: "b" } }, /needs oauth.issuer/],
])("refuses the settings %j", async (entry, told) => {
  const env = { COUNTERSIGN_UPSTREAMS: fileOf({ tickets: { url: "https://tickets.test/mcp", ...entry } }) };
  await expect(readUpstreams(env, scratchFolder())).rejects.toThrow(told);
});
