import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { Client } from "@/lib/client/client";
import { move, signIn } from "@/lib/client/signing";
import { countersign, startServe } from "@/test/command-line";
import { embeddedEngine } from "@/test/databases";
import { scratchFolder } from "@/test/scratch-folder";
import { unlock } from "./key-file";

// One operator's story, in order: each test leaves what the next needs.

const PACK = `pack: payments
world: { paid: 0 }
tools:
  pay:
    kind: send
    risk: high
    says: "Pay {amount}"
    effects: [{ add: paid, value: args.amount }]
roles:
  clerk: { tools: [pay] }
`;

const cwd = scratchFolder({ "pack.yaml": PACK });
const person = (env = {}) => {
  const home = `${scratchFolder()}/home`;
  const run = (...args: string[]) => countersign(args, { COUNTERSIGN_HOME: home, ...env }, { cwd });
  return Object.assign(run, { home, keyFile: `${home}/key.json` });
};
const owner = person();
const officer = person({ COUNTERSIGN_PASSPHRASE: "a long phrase" });
let server: Awaited<ReturnType<typeof startServe>>;
let agent: Client;
let run: string;
let fingerprint: string;

beforeAll(async () => {
  server = await startServe(["--port", "0", "--data", (await embeddedEngine.create()).dataDir]);
});
afterAll(() => server.stop());

const pay = (amount: number, memo = "") =>
  agent.call("propose", { id: run, body: { tool: "pay", args: { amount, memo } } });
const statusOf = async (id: string) => (await agent.call("getCase", { id })).status;

/** Passes requests to the server. `alter` may change an answer, or give null to cut it off halfway. */
async function relay(alter: (path: string, answer: string) => string | null): Promise<string> {
  const proxy = createServer(async (request, response) => {
    const { method, url = "", headers } = request;
    const answer = await fetch(server.url + url, {
      method,
      headers: {
        "content-type": "application/json",
        ...(headers.authorization && { authorization: headers.authorization }),
      },
      body: method === "POST" ? await buffer(request) : undefined,
    });
    const text = await answer.text();
    const altered = alter(url, text);
    response.writeHead(answer.status);
    if (altered === null) response.write(text.slice(0, text.length / 2), () => response.destroy());
    else response.end(altered);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

describe("login", () => {
  it("leaves nothing behind after a wrong code, then takes the setup link", async () => {
    expect((await owner("login", "--url", server.url, "--code", "wrong", "--name", "Owner")).code).toBe(1);
    expect(existsSync(owner.home)).toBe(false);
    const { code, json } = await owner("login", "--code", server.setupLink!, "--name", "Owner", "--json");
    expect({ code, json }).toMatchObject({ code: 0, json: { name: "Owner", kind: "owner" } });
    expect(statSync(owner.keyFile).mode & 0o777).toBe(0o600);
    fingerprint = json.fingerprint;
  });

  it("overwrites no key, and keeps the old one when told to replace it", async () => {
    const before = readFileSync(owner.keyFile, "utf8");
    const login = ["login", "--code", (await owner("key", "add", "--json")).json.link, "--name", "Owner"];
    expect(await owner(...login)).toMatchObject({ code: 1, stderr: expect.stringContaining("already holds a key") });
    expect(await owner(...login, "--replace")).toMatchObject({ code: 0, stdout: expect.stringContaining("an owner") });
    const kept = readdirSync(owner.home).map((name) => readFileSync(`${owner.home}/${name}`, "utf8"));
    expect(kept.map((text) => text === before)).toEqual([true, false]);
  });

  it("encrypts a key under the passphrase that is set, with no flag", async () => {
    const { code } = (await owner("invite", "--as", "security", "--json")).json;
    expect((await officer("login", "--url", server.url, "--code", code, "--name", "Officer")).code).toBe(0);
    expect(readFileSync(officer.keyFile, "utf8")).toContain("BEGIN ENCRYPTED PRIVATE KEY");
    const withPhrase = (phrase: string) =>
      countersign(["inbox"], { COUNTERSIGN_HOME: officer.home, COUNTERSIGN_PASSPHRASE: phrase });
    expect(await withPhrase("wrong")).toMatchObject({ code: 2, stderr: "That is not the key's passphrase.\n" });
    expect(await withPhrase("")).toMatchObject({ code: 2, stderr: expect.stringContaining("COUNTERSIGN_PASSPHRASE") });
  });

  it("recovers a key that was enrolled though the answer was lost", async () => {
    const { code } = (await owner("invite", "--as", "auditor", "--json")).json;
    const url = await relay((path, answer) => (path.endsWith("/enrolments") ? null : answer));
    const auditor = person();
    const login = () => auditor("login", "--url", url, "--code", code, "--name", "Auditor", "--json");
    expect((await login()).json.error.code).toBe("unavailable");
    expect((await login()).json.kind).toBe("auditor");
  });
});

describe("packs and agent keys", () => {
  it("applies a pack once, however it was saved", async () => {
    expect((await owner("apply", "pack.yaml", "--json")).json).toMatchObject({ pack: "payments", status: "carried" });
    writeFileSync(`${cwd}/windows.yaml`, `\uFEFF${PACK.replaceAll("\n", "\r\n")}`);
    expect((await owner("apply", "windows.yaml", "--json")).json.status).toBe("unchanged");
    expect(await owner("apply", "filesystem")).toMatchObject({ code: 0, stdout: expect.stringContaining("already") });
  });

  it("warns of an exception that leaves its tool granted", async () => {
    writeFileSync(
      `${cwd}/slip.yaml`,
      'pack: slip\nuses: [payments]\nroles: { aide: { tools: ["*"], except: [pays] } }',
    );
    expect((await owner("apply", "slip.yaml")).stderr).toContain('Line 3: No pack describes a tool "pays"');
  });

  it("reports a mistake in a pack by file and line", async () => {
    writeFileSync(`${cwd}/bad.yaml`, PACK.replace("kind: send", "kind: sned"));
    expect(await owner("apply", "bad.yaml")).toMatchObject({ code: 2, stderr: expect.stringContaining("bad.yaml:5") });
  });

  it("makes, lists and revokes keys", async () => {
    agent = new Client({
      url: server.url,
      token: (await owner("key", "create", "--role", "clerk", "--json")).json.key,
    });
    run = (await agent.call("openRun", { body: { instruction: "Pay." } })).id;

    const spare = (
      await owner("key", "create", "--role", "clerk", "--untrusted", "--workspace", ".", "--label", "spare")
    ).stdout.trim();
    const manifest = () => new Client({ url: server.url, token: spare }).call("getManifest");
    expect((await manifest()).role).toBe("clerk");
    expect((await owner("key", "revoke", spare)).code).toBe(0);
    await expect(manifest()).rejects.toMatchObject({ code: "unauthenticated" });
    const { agents } = (await owner("key", "list", "--json")).json;
    expect(agents[0]).toMatchObject({ label: "spare", untrusted: true, workspace: cwd, revoked: true });
  });
});

describe("cases", () => {
  it("shows all of a case, and signs only on --yes where there is no terminal", async () => {
    const held = await pay(40, "\u001b[8mhidden\u009b");
    expect((await owner("inbox")).stdout).toMatch(new RegExp(`${held.id} +Owner +clerk +clerk +0 of 1 .*Pay 40`));

    const piped = await countersign(["approve", held.url], { COUNTERSIGN_HOME: owner.home }, { input: "y\n" });
    expect(piped.code).toBe(1);
    expect(piped.stdout).toContain('memo: "\\u001b[8mhidden<U+009B>"');
    expect(piped.stdout).toContain("paid: add 40 (0 → 40)");
    expect((await officer("approve", held.id, "--yes", "--json")).json.error.code).toBe("forbidden");
    expect(await statusOf(held.id)).toBe("held");

    expect((await owner("approve", held.id, "--yes", "--json")).json.status).toBe("allowed");
    expect((await owner("revoke", held.id, "--reason", "Too soon.", "--json")).json.status).toBe("rejected");
  });

  it("signs nothing when the server shows another action or another case", async () => {
    const [held, other] = [await pay(9000), await pay(9001)];
    const alterations = [
      (answer: string) => answer.replaceAll('"amount":9000', '"amount":9'),
      (answer: string) => answer.replaceAll(held.id, other.id),
    ];
    for (const alter of alterations) {
      const env = { COUNTERSIGN_HOME: owner.home, COUNTERSIGN_URL: await relay((_path, answer) => alter(answer)) };
      expect((await countersign(["approve", held.id, "--yes", "--json"], env)).json.error.code).toBe("conflict");
    }
    expect([await statusOf(held.id), await statusOf(other.id)]).toEqual(["held", "held"]);
  });

  it("corrects an argument, and signs the corrected action", async () => {
    const { id } = await pay(142);
    expect(await owner("approve", id, "--set", "amuont=4", "--yes")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("amount"),
    });
    const { json, stderr } = await owner("approve", id, "--set", "amount=4", "--yes", "--json");
    expect([json, await statusOf(id)]).toMatchObject([{ status: "allowed", corrects: id }, "rejected"]);
    expect(stderr).toMatch(/From\n +amount: 142\n\nTo\n +amount: 4\n/);
  });

  it("rejects without asking, and for good", async () => {
    const { id } = await pay(41);
    expect((await owner("reject", id, "--reason", "Not ours.")).code).toBe(0);
    expect(await agent.call("getCase", { id })).toMatchObject({ status: "rejected", closed: { reason: "Not ours." } });
    expect(await owner("approve", id, "--yes")).toMatchObject({ code: 1, stderr: expect.stringContaining("rejected") });
  });
});

describe("with a quorum of two", () => {
  beforeAll(async () => {
    const { signer } = await unlock(JSON.parse(readFileSync(owner.keyFile, "utf8")));
    const { token } = await signIn({ client: new Client({ url: server.url }), signer });
    await move({ client: new Client({ url: server.url, token }), signer }, { type: "set-quorum", size: 2 });
  });

  it("halts on one word, and retracts when two people each ask", async () => {
    const { id } = (await owner("halt", "--role", "clerk", "--reason", "An incident.", "--json")).json;
    expect((await owner("retract", id, "--reason", "Over.", "--json")).json).toMatchObject({
      status: "pending",
      missing: 1,
    });
    expect((await pay(42)).status).toBe("halted");
    expect((await officer("halts")).stdout).toMatch(new RegExp(`^${id} .*clerk.* An incident\\.$`, "m"));
    expect((await officer("retract", id, "--reason", "Agreed.", "--json")).json).toMatchObject({
      status: "carried",
      reason: "Over.",
    });
    expect((await pay(42)).status).toBe("held");
    expect((await officer("halts", "--json")).json).toEqual({ halts: [] });
  });

  it("warns of a halt on a tool that only a wildcard grants", async () => {
    const { code, stderr } = await owner("halt", "--tool", "pey", "--reason", "An incident.");
    expect([code, stderr]).toEqual([0, expect.stringContaining('Did you mean "pay"?')]);
    expect((await owner("halt", "--tool", "move_file", "--reason", "An incident.")).stderr).toBe("");
  });

  it("keeps one motion for one amendment, which another person seconds", async () => {
    writeFileSync(`${cwd}/looser.yaml`, PACK.replace("risk: high", "risk: low"));
    const { motion } = (await owner("apply", "looser.yaml", "--json")).json;
    expect((await owner("apply", "looser.yaml")).stdout).toContain(`countersign second ${motion}`);
    expect((await officer("motions")).stdout).toMatch(new RegExp(`^Motion ${motion}.*│     risk: low`, "s"));
    expect((await officer("second", motion, "--json")).json.status).toBe("carried");
    expect((await pay(43)).status).toBe("allowed");
  });
});

describe("evidence", () => {
  const verify = async (...args: string[]) => (await owner("verify", ...args)).code;

  it("keeps the earlier file when a download is cut off", async () => {
    const folder = scratchFolder({ "bundle.jsonl": "earlier" });
    const cuts = [() => null, (answer: string) => answer.replace(/[^\n]*\n$/, "")];
    for (const cut of cuts) {
      const url = await relay((path, answer) => (path.includes("/export") ? cut(answer) : answer));
      const env = { COUNTERSIGN_HOME: owner.home, COUNTERSIGN_URL: url };
      const result = await countersign(["export", "--out", `${folder}/bundle.jsonl`], env);
      expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("cut off") });
    }
    expect(readdirSync(folder)).toEqual(["bundle.jsonl"]);
    expect(readFileSync(`${folder}/bundle.jsonl`, "utf8")).toBe("earlier");
  });

  it("exports a period by its days, and says what a verification leaves unproven", async () => {
    const exported = (...args: string[]) => owner("export", "--out", "period.jsonl", ...args);
    expect(await exported("--from", "03/04/2026")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("ambiguous"),
    });
    expect((await exported("--run", run, "--destructive")).code).toBe(2);
    expect((await exported("--from", "1 March 2020", "--to", "2020-03-01", "--destructive")).code).toBe(0);
    const { stdout } = await owner("verify", "period.jsonl", "--owner", fingerprint);
    expect(stdout).toContain("destructive cases from 2020-03-01 through 2020-03-01 (UTC)");
    expect(stdout).toMatch(new RegExp(`Not proven\\n.*No key was given.*${fingerprint} \\(as given\\)`, "s"));
    const quick = await owner("verify", "period.jsonl", "--links-only");
    expect(quick.stdout).toMatch(/^Verified, links and tree only.*Not checked: people's signatures/s);
  });

  it("exports bundles that verify with the server stopped, and fail once changed or outgrown", async () => {
    const checkpoint = async () => (await agent.send("getCheckpoint")).text();
    writeFileSync(`${cwd}/earlier`, `\uFEFF${(await checkpoint()).trim().replaceAll("\n", "  \r\n")}`);
    const { id } = await pay(44);
    expect((await owner("export", "--out", "all.jsonl")).code).toBe(0);
    expect((await owner("export", "--out", "one.jsonl", "--case", id)).code).toBe(0);
    await pay(45);
    writeFileSync(`${cwd}/later`, await checkpoint());
    const { vkey } = await agent.call("getKeys");
    expect(await server.stop()).toBe(0);

    expect(await verify("all.jsonl", "--key", vkey, "--owner", fingerprint, "--since", "earlier")).toBe(0);
    expect(await verify("one.jsonl")).toBe(0);
    expect(readFileSync(`${cwd}/one.jsonl`, "utf8")).not.toContain("Pay 43");
    expect(await verify("all.jsonl", "--since", "later")).toBe(1);
    expect(await verify("all.jsonl", "--owner", "0".repeat(64))).toBe(1);
    writeFileSync(`${cwd}/changed.jsonl`, readFileSync(`${cwd}/all.jsonl`, "utf8").replace("Pay 43", "Pay 48"));
    expect(await verify("changed.jsonl")).toBe(1);
    expect(await verify("pack.yaml")).toBe(1);
    expect(await owner("inbox")).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot be reached") });
  });
});
