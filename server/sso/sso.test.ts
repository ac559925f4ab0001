import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import { generateKeyPair, SignJWT } from "jose";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { gatherChain, traceSigner } from "@/lib/authority/chain";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { claimsIn } from "@/lib/authority/provider";
import { parseMapping } from "@/lib/authority/trust-terms";
import { holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { hashJson } from "@/lib/base/hash";
import { canonical } from "@/lib/base/json";
import { HOUR_MS, MINUTE_MS } from "@/lib/base/time";
import { Client } from "@/lib/client/client";
import { beginTrip } from "@/lib/client/sign-on";
import { invite, move, signCase, signIn } from "@/lib/client/signing";
import { sealed, withheldLine } from "@/lib/log/bundle";
import { keyIdOf } from "@/lib/schema/person";
import { download, fileOf, linesOf, verify } from "@/test/bundles";
import { enrolPerson, startDeployment } from "@/test/deployment";
import { forge, historyOf } from "@/test/forge";
import { CLIENT_ID, CLIENT_SECRET, startProvider } from "@/test/provider";
import { reviewClearances } from "../broker/review";
import { discover, publishedKeys } from "./discovery";
import { lapseSilent, renewDue } from "./watch";

// Each test moves the clock and then runs the chores itself.
vi.mock("./watch", async (original) => ({ ...(await original()), watchProvider: async () => undefined }));

const PACK = `
pack: teams
roles:
  dev: { tools: ["*"], openTo: [web] }
tools:
  note: { kind: read }
  ship: { kind: write }
  launch: { kind: write }
rules:
  - { id: ship, tool: ship, then: hold, approvers: [web], because: It goes out. }
  - { id: launch, tool: launch, then: hold, approvals: 2, because: Two look. }
`;
const MAPPING = [
  "eng=member:web",
  "data=member:data",
  "leads=approver:web",
  "data-leads=approver:data",
  "audit=auditor",
];

const accounts = {};
let gate, provider, stranger;

async function trust(change = {}) {
  const terms = { issuer: provider.issuer, clientId: CLIENT_ID, claim: "groups", withinSeconds: 3600 };
  const keys = await publishedKeys(await discover(terms));
  return move(gate.owner, {
    type: "trust-provider",
    trust: { ...terms, keys, mapping: MAPPING.map(parseMapping), ...change },
  });
}

async function travel(account, statement?) {
  const { url, trip } = await beginTrip(stranger, statement);
  return { state: trip.state, verifier: trip.verifier, nonce: trip.nonce, query: await provider.visit(url, account) };
}

const signOn = async (account) => stranger.call("finishSignOn", { body: await travel(account) });

function newDevice() {
  const { key, signer } = keyPairFromSeed(randomBytes(32));
  return {
    signer,
    statement: { v: 1, type: "enrol", ledger: gate.context.identity.ledger, name: "Owner", key, label: "k" },
  };
}

async function enrolDevice(account, { signer, statement } = newDevice(), handedIn = statement) {
  const { nonce, ...answer } = await travel(account, statement);
  const { person, token, key } = await stranger.call("enrolBySignOn", { body: { ...answer, statement: handedIn } });
  return { ...person, key, signer, client: new Client({ url: gate.url, token }) };
}

async function join(account, ...groups) {
  accounts[account] = { name: account, groups };
  await signOn(account);
  return enrolDevice(account);
}

async function pass(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds);
  await renewDue(gate.context);
  await lapseSilent(gate.context);
}

const recordOf = async ({ id }) => (await gate.owner.client.call("listPeople")).people.find((one) => one.id === id);
const approve = async (by, id) => signCase(by, await gate.owner.file(id), { type: "approve" });

beforeAll(async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  vi.spyOn(console, "error").mockReturnValue();
  gate = await startDeployment(undefined, {
    COUNTERSIGN_SSO_CLIENT_SECRET: CLIENT_SECRET,
    COUNTERSIGN_MAX_ATTEMPTS: "1000",
  });
  provider = await startProvider(`${gate.context.publicUrl}/sso`, accounts);
  stranger = new Client({ url: gate.url });
  await gate.owner.apply(PACK);
  await expect(beginTrip(stranger)).rejects.toThrow("not set up");
  await trust();
}, 60_000);

afterAll(async () => {
  await gate.close();
  await provider.close();
  vi.useRealTimers();
});

describe("joining", () => {
  it("takes name, kind and groups from the provider, and knows the same subject on a new device", async () => {
    const ada = await join("ada", "eng", "data", "canteen");
    expect(ada).toMatchObject({ name: "ada", kind: "member", groups: ["data", "web"], sso: true });
    expect(await signOn("ada")).toMatchObject({ hasKey: true });
    const phone = await enrolDevice("ada");
    expect([phone.id, phone.keys.length]).toEqual([ada.id, 2]);
  });

  it("gives an approver only the groups that they approve for", async () => {
    expect(await join("bo", "eng", "data-leads")).toMatchObject({ kind: "approver", groups: ["data"] });
  });

  it("refuses someone whose groups map to nothing, and says why", async () => {
    await expect(join("cy", "canteen")).rejects.toThrow(/cy, but you are in 1 group there \(canteen\)/);
    await expect(enrolDevice("cy")).rejects.toThrow("none gives access");
    await expect(join("di")).rejects.toThrow('lists no groups in the claim "groups"');
  });

  it("enrols no other key than the nonce names, and takes no answer twice", async () => {
    await expect(enrolDevice("ada", newDevice(), newDevice().statement)).rejects.toThrow("nonce");
    const body = await travel("ada");
    await stranger.call("finishSignOn", { body });
    await expect(stranger.call("finishSignOn", { body })).rejects.toThrow("invalid_grant");
  });

  it("makes nobody who governs, and cannot take over an invited person", async () => {
    for (const as of ["owner", "security"]) {
      expect(() => parseMapping(`eng=${as}`)).toThrow("are invited");
      await expect(trust({ mapping: [{ from: "eng", as, groups: [] }] })).rejects.toMatchObject({
        code: "bad_request",
      });
    }
    accounts[gate.owner.id] = { name: "Owner", groups: ["eng"] };
    const namesake = await enrolDevice(gate.owner.id);
    expect(namesake.id).not.toBe(gate.owner.id);
    await expect(move(namesake, { type: "drop-provider" })).rejects.toMatchObject({ code: "forbidden" });
    await expect(move(gate.owner, { type: "set-groups", person: namesake.id, groups: [] })).rejects.toThrow(
      "at the provider",
    );
  });

  it("does not bring back someone whom the quorum removed", async () => {
    await move(gate.owner, { type: "remove-person", person: (await join("ed", "eng")).id });
    await expect(signOn("ed")).rejects.toThrow("has removed you");
    await expect(enrolDevice("ed")).rejects.toThrow("has removed you");
  });
});

describe("staying", () => {
  it("renews without a word in the ledger, and keeps no secret readable", async () => {
    const fay = await join("fay", "eng");
    for (let turn = 0; turn < 4; turn++) await pass(20 * MINUTE_MS);
    expect((await fay.client.call("getSession")).person.lapsed).toBeUndefined();
    const bundle = await download(gate);
    expect(historyOf(bundle).filter(({ entry }) => entry.person === fay.id)).toHaveLength(1);
    const rows = JSON.stringify(await gate.context.database.db.execute(sql`select * from renewals`));
    expect(rows).toContain(fay.id);
    for (const secret of [CLIENT_SECRET, ...provider.refreshTokens]) expect(rows + bundle).not.toContain(secret);
  });

  it("takes a leaver's session, keys and agents at the next renewal", async () => {
    const gil = await join("gil", "eng");
    const terminal = await enrolPerson(gate.url, (await invite(gil, { person: gil.id })).code, "gil");
    const agent = await gate.ownAgent(terminal, "dev");
    await agent.propose("note", {}, { redeem: true });
    delete accounts.gil;
    await pass(16 * MINUTE_MS);
    expect(await recordOf(gil)).toMatchObject({ lapsed: "refused" });
    for (const by of [gil, terminal]) {
      await expect(by.client.call("listHolds")).rejects.toMatchObject({ code: "unauthenticated" });
      await expect(signIn(by)).rejects.toThrow("has not vouched for you");
    }
    await expect(agent.propose("note")).rejects.toThrow("paused");
    await expect(agent.client.call("getRun", { id: agent.run })).rejects.toThrow("paused");
  });

  it("follows changed groups, for signatures and for agents' roles", async () => {
    const [hal, ivy] = [await join("hal", "eng"), await join("ivy", "data-leads")];
    const agent = await gate.ownAgent(hal, "dev");
    const held = await agent.propose("ship");
    await expect(approve(ivy, held.id)).rejects.toMatchObject({ code: expect.stringMatching(/forbidden|not_found/) });
    accounts.ivy.groups = ["leads"];
    await pass(16 * MINUTE_MS);
    const { id } = await agent.propose("ship", { again: true });
    await approve(ivy, id);
    await agent.redeem((await agent.get(id)).capability, "ship", { again: true });

    [accounts.hal.groups, accounts.ivy.groups] = [["data"], []];
    await pass(16 * MINUTE_MS);
    await expect(agent.propose("note")).rejects.toThrow("no longer open to its owner");
    expect(await recordOf(ivy)).toMatchObject({ lapsed: "changed" });
  });

  it("voids the signature of someone whom the provider stops vouching for", async () => {
    const lou = await join("lou", "leads");
    const { id } = await (await gate.agent("dev")).propose("ship", { by: "lou" });
    await approve(lou, id);
    delete accounts.lou;
    await pass(16 * MINUTE_MS);
    await reviewClearances(gate.context);
    expect((await gate.owner.file(id)).case).toMatchObject({ state: { name: "revoked" } });

    const [mia, pair] = [await join("mia", "leads"), await (await gate.agent("dev")).propose("launch")];
    await approve(mia, pair.id);
    delete accounts.mia;
    await pass(16 * MINUTE_MS);
    expect((await gate.owner.file(pair.id)).case).toMatchObject({
      signed: 0,
      signatures: [{ void: "The identity provider no longer vouches for its signer." }],
    });
  });

  it("fails closed in an outage, spares the invited, and destroys nothing", async () => {
    const jo = await join("jo", "eng");
    const [agent, invited] = [await gate.ownAgent(jo, "dev"), await gate.person("member", "Kim", ["web"])];
    const theirs = await gate.ownAgent(invited, "dev");
    provider.state.isDown = true;
    await pass(HOUR_MS - MINUTE_MS);
    expect((await agent.propose("note")).status).toBe("allowed");
    await pass(MINUTE_MS);
    await expect(agent.propose("note")).rejects.toThrow("paused");
    await expect(signOn("jo")).rejects.toMatchObject({ code: "unavailable" });
    expect((await theirs.propose("note")).status).toBe("allowed");

    provider.state.isDown = false;
    await signOn("jo");
    expect((await agent.propose("note")).status).toBe("allowed");
    expect((await signIn(jo)).person.id).toBe(jo.id);
    // The others need not even sign in.
    await pass(16 * MINUTE_MS);
    expect(
      (await gate.owner.client.call("listPeople")).people.find(({ name }) => name === "fay").lapsed,
    ).toBeUndefined();
  });

  it("keeps people under a new key of the provider's, and grants nothing until governance signs for it", async () => {
    const [lee, max] = [await join("lee", "eng"), await join("max", "eng", "data")];
    provider.rotate();
    [accounts.lee.groups, accounts.max.groups] = [["eng", "data"], ["data"]];
    for (let turn = 0; turn < 3; turn++) await pass(25 * MINUTE_MS);
    expect((await lee.client.call("getSession")).person.groups).toEqual(["web"]);
    expect(await recordOf(max)).toMatchObject({ lapsed: "changed" });
    await expect(join("ned", "eng")).rejects.toThrow("new signing key");
    await expect(enrolDevice("lee")).rejects.toThrow("new signing key");
    expect((await gate.owner.client.call("getProvider")).provider.newKeys).toEqual(["key-2"]);

    await trust();
    await pass(0);
    expect((await lee.client.call("getSession")).person.groups).toEqual(["data", "web"]);
    expect((await max.client.call("getSession")).person.groups).toEqual(["data"]);
    expect(await join("ned", "eng")).toMatchObject({ kind: "member" });
  });

  it("applies a new mapping, and the end of the trust, at once", async () => {
    const ola = await join("ola", "leads");
    await trust({ mapping: ["leads=auditor"].map(parseMapping) });
    await expect(ola.client.call("getSession")).rejects.toMatchObject({ code: "unauthenticated" });
    await pass(0);
    expect((await ola.client.call("getSession")).person.kind).toBe("auditor");
    await move(gate.owner, { type: "drop-provider" });
    await expect(ola.client.call("getSession")).rejects.toMatchObject({ code: "unauthenticated" });
    await trust();
    await pass(0);
    expect((await ola.client.call("getSession")).person.kind).toBe("approver");
  });
});

it("puts into a case's bundle only the tokens of those who signed for it", async () => {
  const [quin, rae, sol] = [await join("quin", "leads"), await join("rae", "leads"), await join("sol", "eng")];
  const agent = await gate.ownAgent(sol, "dev");
  const [signed, waived] = [await agent.propose("ship", { n: 1 }), await agent.propose("ship", { n: 2 })];
  await approve(quin, signed.id);
  const { case: summary, decision } = await gate.owner.file(waived.id);
  const scope = scopeLike({ ...summary, ...holdingOf(decision.value) });
  const expiresAt = new Date(Date.now() + HOUR_MS).toISOString();
  await move(rae, { type: "waive", ...scope, uses: 1, expiresAt, case: waived.id, reason: "Fine." });

  for (const [query, names] of [
    [{ case: signed.id }, ["quin"]],
    [{ case: waived.id }, ["rae"]],
    [{ run: agent.run }, ["quin", "rae"]],
    [{ tool: "unused" }, []],
  ]) {
    const bundle = await download(gate, query);
    const tokens = historyOf(bundle).flatMap(({ blobs }) => blobs.token?.value ?? []);
    expect(tokens.map((token) => claimsIn(token).name)).toEqual(names);
    const { ok, checks } = await verify(bundle);
    expect([ok, checks.find(({ name }) => name === "signatures").outside]).toEqual([
      true,
      expect.stringContaining("ID tokens withheld"),
    ]);
  }

  const without = async (query) => {
    const [heading, ...lines] = linesOf(await download(gate, query)).slice(0, -1);
    const rest = lines.map((line) => (line.endsWith('"name":"token"}') ? withheldLine("token") : line));
    return (await verify(fileOf([heading, ...rest]))).failure.message;
  };
  for (const { id } of [signed, waived]) expect(await without({ case: id })).toContain("withholds the token");
  expect(await without({})).toContain("is missing");
});

describe("against a lying server", () => {
  let bundle, pat;
  const ownToken = async (token) =>
    new SignJWT(claimsIn(token))
      .setProtectedHeader({ alg: "ES256", kid: "key-2" })
      .sign((await generateKeyPair("ES256")).privateKey);

  beforeAll(async () => {
    pat = await join("pat", "eng");
    bundle = await download(gate);
  });

  it("verifies all of the above offline", async () => {
    expect(await verify(bundle)).toMatchObject({ ok: true });
  });

  /** The ledger up to the first entry of a type, which `change` alters. */
  async function forged(type, change) {
    const history = historyOf(bundle);
    const at = history.findIndex(({ entry }) => entry.type === type);
    const cut = history.slice(0, at + 1);
    await change(cut[at], cut, history);
    return JSON.stringify(await verify(await forge(gate.context.identity.key, cut)));
  }

  it.each([
    [
      "a token of its own",
      "has not signed for its key",
      async ({ blobs }) => (blobs.token.value = await ownToken(blobs.token.value)),
    ],
    [
      "another key",
      "nonce is for another key",
      ({ entry, blobs }) => (entry.key = keyIdOf((blobs.enrolment.value = newDevice().statement).key)),
    ],
    [
      "an old token",
      "token is not valid",
      ({ entry }) => (entry.time = new Date(Date.parse(entry.time) + 8 * MINUTE_MS).toISOString()),
    ],
    ["an invited person", "names someone else", ({ entry }) => (entry.person = gate.owner.id)],
    ["more than the token gives", "another kind", ({ entry }) => (entry.as = "approver")],
    ["no trust", "no motion has trusted", (_, cut) => cut.splice(-2, 1)],
  ])("fails a bundle with %s", async (_, message, change) => {
    expect(await forged("person.vouched", change)).toContain(message);
  });

  it.each([
    [{ as: "approver", groups: ["web"] }, /"ok":true.*ID tokens withheld/],
    [{ as: "approver", groups: [] }, /No token could give/],
    [{ as: "member", groups: ["hr", "web"] }, /No token could give/],
    [{ as: "owner", groups: [] }, /"ok":false/],
  ])("takes only what the quorum mapped on the server's word, and says so: %j", async (place, outcome) => {
    const history = historyOf(bundle);
    const at = history.findIndex(({ entry }) => entry.type === "person.vouched");
    Object.assign(history[at].entry, place);
    const { key } = gate.context.identity;
    const [heading, ...lines] = linesOf(await forge(key, history.slice(0, at + 1), { selection: { tool: "ship" } }));
    const rest = lines.slice(0, -1).map((line) => (line.endsWith('"name":"token"}') ? withheldLine("token") : line));
    const { signature, ...terms } = JSON.parse(heading);
    let resealed = "";
    for await (const line of sealed([canonical(terms), ...rest], (message) => key.sign(message))) resealed += line;
    expect(JSON.stringify(await verify(resealed))).toMatch(outcome);
  });

  it("fails a bundle in which someone who has lapsed signs", async () => {
    const history = historyOf(bundle);
    const at = history.findIndex(({ entry }) => entry.type === "case.signed");
    const { time, by: person } = history[at].entry;
    history.splice(at, 0, {
      entry: { v: 1, time, type: "person.lapsed", person, cause: "silent" },
      blobs: {},
      force: {},
    });
    expect(JSON.stringify(await verify(await forge(gate.context.identity.key, history.slice(0, at + 2))))).toContain(
      "had lapsed",
    );
  });

  it("fails a bundle in which the agent of someone who has lapsed makes a call", async () => {
    const history = historyOf(bundle);
    const at = history.findIndex(({ entry }) => entry.redeemed);
    const lapse = history.slice(at).find(({ entry }) => entry.type === "person.lapsed");
    lapse.entry.time = history[at].entry.time;
    const { failure } = await verify(
      await forge(gate.context.identity.key, [...history.slice(0, at), lapse, history[at]]),
    );
    expect(failure).toMatchObject({ seq: at + 1, message: expect.stringMatching(/owner .* had lapsed/) });
  });

  it("traces a signer through the token, whatever the database says", async () => {
    const { firstOwner } = await gate.owner.client.call("listPeople");
    const anchor = { ledger: gate.context.identity.ledger, firstOwner };
    const honest = await gate.context.store.read((state) => gatherChain(state, [pat.key]));
    const trace = async (change) => {
      const chain = structuredClone(honest);
      await change(chain.get(pat.key));
      return traceSigner(chain, anchor, pat.key);
    };
    expect(await trace(() => null)).toMatchObject({ person: pat.id, kind: "member", groups: ["web"] });
    const others = historyOf(bundle).findLast(
      ({ entry }) => entry.type === "person.vouched" && entry.person !== pat.id,
    );
    const lies = [
      ["does not verify", ({ word }) => (word.motion.statement.trust.mapping[0].as = "approver")],
      ["Nobody who governs", ({ motion }) => (motion.signatures = [])],
      ["has not signed for its key", async ({ word }) => (word.token = await ownToken(word.token))],
      ["nonce", ({ enrolment }) => (enrolment.statement.key = newDevice().statement.key)],
      [
        "has not vouched",
        ({ word }) => Object.assign(word, { token: others.blobs.token.value, time: others.entry.time }),
      ],
      ["has not vouched", (link) => delete link.word],
      ["not valid", (link) => (link.time = "2001-01-01T00:00:00.000Z")],
    ];
    for (const [message, lie] of lies) await expect(trace(lie)).rejects.toThrow(message);
    expect(claimsIn(honest.get(pat.key).enrolment.token).nonce).toBe(hashJson(honest.get(pat.key).enrolment.statement));
  });
});
