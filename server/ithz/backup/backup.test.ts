import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import postgres from "postgres";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { RESTORE_PAUSE_MS } from "@/lib/base/limits";
import { DAY_MS } from "@/lib/base/time";
import { Client } from "@/lib/client/client";
import { invite, move, signCase, signIn } from "@/lib/client/signing";
import { sign } from "@/lib/authority/signature";
import { cases } from "@/lib/schema/records/cases";
import { runs } from "@/lib/schema/records/runs";
import { verify } from "@/test/bundles";
import { countersign } from "@/test/command-line";
import { embeddedEngine, postgresEngine } from "@/test/databases";
import { enrolPerson, root, startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { scratchFolder } from "@/test/scratch-folder";
import { devices, renewals } from "../../database/schema";
import { ALL_TABLES, type TableRow } from "../../database/tables";
import { Retention } from "../../erasure/retention";
import { serve } from "../../serve";
import { rebuild } from "../rebuild";
import { backUp } from "./backup";
import type { Storage } from "./format";
import { openAsItIs } from "./open-at";
import { restore } from "./restore";

const migrations = join(root, "drizzle");
const placeOf = ({ options }: Deployment) => ({ url: options.databaseUrl, dataDir: options.dataDir, migrations });
const newPostgres = async () => ({ ...(await postgresEngine.create()), migrations });
const from = (bytes: Buffer) => () => Readable.from([bytes]);

async function bytesOf(place: Storage, keys = true, meanwhile = async () => {}) {
  const pieces: Uint8Array[] = [];
  await backUp(place, keys, async (piece) => void (pieces.push(piece), await meanwhile()));
  return Buffer.concat(pieces);
}

/** Changes the text and seals it again, as someone would who knew the format. */
function resealed(bytes: Buffer, change: (text: string) => string) {
  const text = change(String(gunzipSync(bytes)).replace(/\{"sha256":"\w+"\}\n$/, ""));
  return gzipSync(`${text}{"sha256":"${createHash("sha256").update(text).digest("hex")}"}\n`);
}

async function rowCounts(place: Storage) {
  const database = await openAsItIs(place);
  const counts: Record<string, number> = {};
  for (const { name } of await database.rows<TableRow>(ALL_TABLES))
    counts[name] = (await database.rows(sql`select 1 from ${sql.identifier(name)}`)).length;
  await database.close();
  return counts;
}

it.skipIf(postgresEngine.skip)(
  "moves to PostgreSQL and back with the same checkpoint, and a held case goes on",
  { timeout: 120_000 },
  async () => {
    const gate = await startDeployment(embeddedEngine);
    await gate.owner.apply(PAYMENTS);
    const agent = await gate.agent("clerk");
    const args = { name: "card", value: 1, what: "é ' \\ \" \u2028 \r\n 🙂 \u0000" };
    const held = [await agent.propose("purge", args), await agent.propose("set_limit", args)];
    let { note } = await gate.context.checkpoints.latest();
    const file = join(scratchFolder(), "gate.backup");
    const run = (words: string[], { url, dataDir }: Omit<Storage, "migrations">) =>
      countersign([...words, "--data", dataDir, "--json"], url ? { DATABASE_URL: url } : {});

    let place: Omit<Storage, "migrations"> = placeOf(gate);
    expect((await run(["backup", "--out", file], place)).stderr).toContain("Stop the server");
    expect(existsSync(file)).toBe(false);
    await gate.close();

    for (const next of [await newPostgres(), { dataDir: join(scratchFolder(), "new") }]) {
      const saved = await run(["backup", "--out", file], place);
      expect(saved).toMatchObject({ code: 0, stderr: expect.stringContaining("signing keys") });
      expect((await stat(file)).mode & 0o777).toBe(0o600);
      const restored = await run(["restore", file], (place = next));
      expect(restored).toMatchObject({ code: 0, json: { sha256: saved.json.sha256 } });
      expect((await stat(join(place.dataDir, "signing-key.pem"))).mode & 0o777).toBe(0o600);

      const port = Number(new URL(gate.url).port);
      const node = await serve({ ...gate.options, port, dataDir: place.dataDir, databaseUrl: place.url });
      expect((await node.context.checkpoints.latest()).note).toBe(note);
      const { id, tool } = held.shift()!;
      await expect(gate.owner.file(id)).rejects.toMatchObject({ code: "unauthenticated" });
      const { ledger, now } = await agent.client.call("getInstance");
      const { signer } = gate.owner;
      const body = await sign({ v: 1, type: "sign-in", ledger, nonce: "0123456789abcdef", time: now }, signer);
      const client = new Client({ url: node.url, token: (await agent.client.call("signIn", { body })).token });
      await signCase({ client, signer }, await client.call("getCaseFile", { id }), { type: "approve" });
      const { capability } = await agent.get(id);
      await agent.redeem(capability, tool, args);
      await expect(agent.redeem(capability, tool, args)).rejects.toMatchObject({ code: "capability_spent" });
      ({ note } = await node.context.checkpoints.latest());
      await node.close();
    }
  },
);

it.skipIf(postgresEngine.skip)("lets nothing be used again that may have been used since the backup", async () => {
  const gate = await startDeployment(postgresEngine);
  const { owner } = gate;
  await owner.apply(PAYMENTS);
  const [agent, idle, approver] = [await gate.agent("clerk"), await gate.agent("clerk"), await gate.person("approver")];
  const unspent = await agent.propose("read_invoice");
  const [approved, held] = [await agent.propose("purge"), await agent.propose("purge", { all: true })];
  await owner.approve(approved.id);
  const { code } = await invite(owner, { as: "owner" });
  await move(owner, { type: "set-retention", days: 1, reason: "A day." });
  const terms = {
    role: "clerk",
    tool: "purge",
    rules: ["S-4"],
    run: agent.run,
    targets: null,
    attests: [],
    case: null,
  };
  const expiresAt = new Date(Date.now() + DAY_MS).toISOString();
  await move(owner, { ...terms, type: "waive", uses: 2, expiresAt, reason: "For now." });
  const file = join(scratchFolder(), "gate.backup");
  await writeFile(file, await bytesOf(placeOf(gate)));
  await agent.redeem(unspent.capability, "read_invoice");
  await approver.approve(held.id);
  const [{ signed: later }] = await gate.context.store.read((state) => cases.require(state, held.id).signatures);
  await gate.close();

  const { url, dataDir } = await newPostgres();
  const { stdout } = await countersign(["restore", file, "--data", dataDir], { DATABASE_URL: url! });
  expect(stdout).toMatch(
    RegExp(
      `Ended 2 clearances.*${unspent.id}.*${approved.id}.*Still held.*${held.id}.*waiver_\\w+ +2 uses left.*1 invitation.*erases nothing until`,
      "s",
    ),
  );
  const node = await serve({ ...gate.options, port: Number(new URL(gate.url).port), dataDir, databaseUrl: url });
  onTestFinished(node.close);
  await expect(agent.redeem(unspent.capability, "read_invoice")).rejects.toThrow(/revoked.*restored from a backup/);
  expect(await agent.get(approved.id)).toMatchObject({
    status: "expired",
    closed: { reason: expect.stringMatching(/restored/) },
  });
  await expect(enrolPerson(gate.url, code, "Stranger")).rejects.toMatchObject({ code: "bad_invitation" });

  const asOwner = async () => new Client({ url: gate.url, token: (await signIn(owner)).token });
  const replay = (await asOwner()).call("signCase", { id: held.id, body: later });
  await expect(replay).rejects.toMatchObject({ code: "bad_signature" });
  expect((await agent.get(held.id)).status).toBe("held");

  const { store, database } = node.context;
  async function isErasedAfter(milliseconds: number) {
    gate.advance(milliseconds);
    for (const retention = new Retention(node.context); await retention.step(););
    return store.read((state) => runs.require(state, idle.run).erased === true);
  }
  expect([await isErasedAfter(RESTORE_PAUSE_MS - DAY_MS), await isErasedAfter(DAY_MS)]).toEqual([false, true]);
  expect((await verify(await (await (await asOwner()).send("exportBundle")).text())).failure).toBeUndefined();
  expect((await rebuild(database, { check: true, seen: store.tree })).drift).toEqual([]);
});

describe.skipIf(postgresEngine.skip)("on a running PostgreSQL", () => {
  let gate: Deployment, agent: Agent, whole: Buffer;
  beforeAll(async () => {
    gate = await startDeployment(postgresEngine);
    await gate.owner.apply(PAYMENTS);
    agent = await gate.agent("clerk");
    for (let n = 0; n < 120; n++) await agent.propose("read_invoice", { n });
    await gate.context.checkpoints.latest();
    whole = await bytesOf(placeOf(gate));
  });
  afterAll(() => gate.close());

  it("holds one moment of every table, whatever is written meanwhile", async () => {
    const before = await rowCounts(placeOf(gate));
    const bytes = await bytesOf(placeOf(gate), true, async () => void (await agent.propose("read_invoice")));
    const place = await newPostgres();
    await restore(from(bytes), place, { moving: true });
    expect(await rowCounts(place)).toEqual({ ...before, sessions: 0, ...("commits" in before && { commits: 0 }) });
    expect((await rowCounts(placeOf(gate))).cases).toBeGreaterThan(before.cases!);
  });

  it("holds no device and no refresh token", async () => {
    const { db } = gate.context.database;
    const [person, time] = [gate.owner.id, gate.context.now()];
    const later = "2999-01-01T00:00:00.000Z";
    const browser = { endpoint: "https://push.test/left-out", p256dh: "", auth: "" };
    await db.insert(devices).values({ id: "d", person, key: "k", label: "Phone", time, ...browser });
    await db.insert(renewals).values({ person, token: "left-out", motion: "m", vouchedAt: time, due: later });
    onTestFinished(async () => void (await db.delete(devices), await db.delete(renewals)));
    expect(String(gunzipSync(await bytesOf(placeOf(gate))))).not.toContain("left-out");
  });

  it("needs only to read, and leaves out tables that are not its own", async () => {
    const admin = postgres(gate.options.databaseUrl!, { max: 1 });
    const url = new URL(gate.options.databaseUrl!);
    url.username = `reader_${url.pathname.slice(1)}`;
    await admin.unsafe(`
      create role ${url.username} login password '${url.password}' in role pg_read_all_data;
      create table notes as select 1`);
    onTestFinished(() => admin`drop table notes`.then(() => admin.end()));
    const bytes = await bytesOf({ ...placeOf(gate), url: url.href });
    await expect(restore(from(bytes), await newPostgres())).resolves.toMatchObject(gate.context.store.tree);
  });

  it("checks a file with no database, and writes nothing", async () => {
    const folder = scratchFolder();
    const check = async (bytes: Buffer) => {
      await writeFile(join(folder, "gate.backup"), bytes);
      return countersign(["restore", "gate.backup", "--check"], { DATABASE_URL: "unusable" }, { cwd: folder });
    };
    const { sha256 } = JSON.parse(String(gunzipSync(whole)).trimEnd().split("\n").at(-1)!);
    expect(await check(whole)).toMatchObject({ code: 0, stdout: expect.stringContaining(`Checksum: ${sha256}`) });
    const forged = resealed(whole, (all) => all.replace("pack.shipped", "pack.shipper"));
    expect(await check(forged)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("at entry 1.") });
    expect(await readdir(folder)).toEqual(["gate.backup"]);
  });

  it("has no sequence or foreign key, which a restore would have to order or set", async () => {
    const query = sql`select 1 from pg_constraint where contype = 'f'
      union select 1 from pg_sequences where schemaname = current_schema()`;
    expect(await gate.context.database.rows(query)).toEqual([]);
  });

  it("leaves the keys out on request, and otherwise insists on the ledger's own", async () => {
    expect(String(gunzipSync(whole))).toContain("PRIVATE KEY");
    expect(String(gunzipSync(await bytesOf(placeOf(gate), false)))).not.toContain("PRIVATE KEY");
    await expect(bytesOf({ ...placeOf(gate), dataDir: scratchFolder() })).rejects.toThrow("--no-keys");
  });

  it("refuses a cut or altered file, and leaves the place fit for the whole one", async () => {
    const text = String(gunzipSync(whole));
    const flipped = Buffer.from(whole);
    flipped[whole.length >> 1]! ^= 1;
    const damages: [Buffer, RegExp][] = [
      [Buffer.alloc(0), /cut short/],
      [Buffer.from("a text"), /not a backup/],
      [whole.subarray(0, -1), /cut short/],
      [flipped, /damaged/],
      [gzipSync(text.slice(0, text.lastIndexOf('{"sha256"'))), /cut short/],
      [gzipSync(text.replace("read_invoice", "read_invoicE")), /checksum/],
      [Buffer.concat([whole, whole]), /after its seal/],
      [resealed(whole, (all) => all.replace("pack.shipped", "pack.shipper")), /broken at entry 1\./],
      [resealed(whole, (all) => all.replace(/^\[\{"seq":\d{3},"run".*\n/gm, "")), /does not extend/],
      [resealed(whole, (all) => all.replace('"first-owner.txt"', '"../first-owner.txt"')), /not a backup/],
      [resealed(whole, (all) => all.replace('"migration":', '"migration":9')), /newer version/],
      [resealed(whole, (all) => all.replace('{"table":"records"}', '{"table":"absent"}')), /database failed/],
    ];
    const place = await newPostgres();
    for (const [bytes, cause] of damages) {
      await expect(restore(from(bytes), place)).rejects.toThrow(cause);
      expect(await readdir(place.dataDir)).toEqual([]);
    }
    await restore(from(whole), place);
    expect((await rowCounts(place)).cases).toBe(120);
  });

  it("refuses a database or a folder that is not empty", async () => {
    const dataDir = scratchFolder();
    await expect(restore(from(whole), { ...placeOf(gate), dataDir })).rejects.toThrow("DATABASE_URL is not empty");
    await writeFile(join(dataDir, "signing-key.pem"), "mine");
    await expect(restore(from(whole), { dataDir, migrations })).rejects.toThrow("it holds signing-key.pem");
    expect(await readFile(join(dataDir, "signing-key.pem"), "utf8")).toBe("mine");
  });
});
