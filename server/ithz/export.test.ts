import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { invite } from "@/lib/client/signing";
import { download, linesOf, verify } from "@/test/bundles";
import { engines } from "@/test/databases";
import { enrolPerson, startDeployment, type Agent, type Deployment } from "@/test/deployment";
import { PAYMENTS } from "@/test/packs";
import { exportBundle } from "./export";

const AWKWARD = "nul \0, astral 𝄞, separator \u2028, mark \uFEFF, return \r\n";

describe.each(engines)("export on $name", (engine) => {
  if (engine.skip) return it.skip("needs PostgreSQL");
  let gate: Deployment;
  let ours: Agent;
  let signedCase: string;

  beforeAll(async () => {
    gate = await startDeployment(engine);
    const { owner, url } = gate;
    await owner.apply(PAYMENTS);
    const approver = await gate.person("approver");
    const laptop = await enrolPerson(url, (await invite(approver, { person: approver.id })).code, "approver");

    ours = await gate.agent("clerk", { instruction: "our-instruction" });
    const theirs = await gate.agent("clerk", { instruction: "their-instruction" });
    await ours.observe("our-page");
    await theirs.observe("their-page", "their-source");
    const args = { to: "our-payee", amount: 2000, note: AWKWARD, ...JSON.parse('{"__proto__":{"toJSON":1},"10":1}') };
    signedCase = (await ours.propose("pay", args)).id;
    await owner.approve(signedCase);
    await laptop.approve(signedCase);
    await ours.redeem((await ours.get(signedCase)).capability, "pay", args);
    await ours.propose("read_invoice", { id: "our-invoice" });
    await approver.reject((await theirs.propose("close_account", { id: "their-account" })).id, "their-reason");
    await theirs.propose("pay", { to: "blocked", amount: 1, note: "their-note" });
    await owner.client.call("halt", { body: { scope: { kind: "tool", name: "purge" }, reason: "general-halt" } });
  });
  afterAll(() => gate.close());

  it("gives a bundle that verifies against the key, the first owner and its own checkpoint", async () => {
    const { identity, checkpoints } = gate.context;
    const bundle = await download(gate);
    const { note, size } = await checkpoints.latest();
    const trusted = { vkey: identity.vkey, firstOwner: await identity.firstOwner() };
    const report = await verify(bundle, { vkey: trusted.vkey, owner: trusted.firstOwner, since: note });
    expect(report.failure).toBeUndefined();
    // Three enrolments; a pack, two invitations and two agent keys; two approvals and a rejection.
    expect(report).toMatchObject({ ok: true, entries: size, signatures: 11, selection: {}, trusted });
    expect(report.blobs).toBe(linesOf(bundle).length - size - 2);
    expect(bundle).toContain(JSON.stringify(AWKWARD));
  });

  const markers = (bundle: string) => [...new Set(bundle.match(/\b(our|their|general)-[a-z]+/g))].sort();

  it("gives a run every header, its own text and governance, and no text of another run", async () => {
    const bundle = await download(gate, { run: ours.run });
    const { size } = gate.context.store.tree;
    expect(await verify(bundle)).toMatchObject({
      ok: true,
      entries: size,
      signatures: 10,
      selection: { run: ours.run },
    });
    expect(markers(bundle)).toEqual(["general-halt", "our-instruction", "our-invoice", "our-page", "our-payee"]);
    const everything = await download(gate);
    expect(markers(everything)).toContain("their-note");
    const theirHalt = "This payee is blocked. (blocked-payee)";
    expect(everything).toContain(theirHalt);
    expect(bundle).not.toContain(theirHalt);
  });

  it("gives a case its own text and its run's opening", async () => {
    const bundle = await download(gate, { case: signedCase });
    const selection = { run: ours.run, case: signedCase };
    expect(await verify(bundle)).toMatchObject({ ok: true, signatures: 10, selection });
    expect(markers(bundle)).toEqual(["general-halt", "our-instruction", "our-payee"]);
  });

  it("refuses a bad selection before it streams", async () => {
    const refusal = (selection: object) => expect(exportBundle(gate.context, selection)).rejects;
    await refusal({ run: "run_unknown" }).toMatchObject({ code: "not_found" });
    await refusal({ case: "case_unknown" }).toMatchObject({ code: "not_found" });
    await refusal({ run: ours.run, case: signedCase }).toMatchObject({ code: "bad_request" });
    await expect(download(gate, { cases: signedCase })).rejects.toMatchObject({ code: "bad_request" });
  });

  it("ends at its checkpoint while the ledger grows", async () => {
    const chunks = await exportBundle(gate.context, {});
    const { size } = gate.context.store.tree;
    await ours.observe("later");
    let bundle = "";
    for await (const chunk of chunks) bundle += chunk;
    expect(await verify(bundle)).toMatchObject({ ok: true, entries: size });
  });

  it("reads many entries and large blobs in bounded pages", async () => {
    const { store, database } = gate.context;
    const MIB = 2 ** 20;
    await store.write((tx) => {
      for (let n = 0; n < 1100; n++) {
        const text = n >= 200 && n < 207 ? randomBytes(2 * MIB).toString("base64") : `page ${n}`;
        tx.append({ type: "run.observed", run: ours.run, tier: 6, blobs: { text, source: "bulk" } });
      }
    });
    const queries = vi.spyOn(database, "rows");
    const bundle = await download(gate);
    const answers = queries.mock.settledResults.map(({ value }) =>
      value.reduce((bytes, { body }) => bytes + (body?.length ?? 0), 0),
    );
    queries.mockRestore();
    expect(Math.max(...answers)).toBeGreaterThan(2 * MIB);
    expect(Math.max(...answers)).toBeLessThan(7 * MIB);
    expect(await verify(bundle)).toMatchObject({ ok: true, entries: store.tree.size });
  });

  it("exports a damaged database as it is, so that the verifier can locate the damage", async () => {
    const { rows } = gate.context.database;
    await rows(sql`alter table blobs disable trigger user`);
    await rows(sql`alter table entries disable trigger user`);
    await rows(sql`update entries set body = 'not JSON' where seq = 3`);
    expect((await verify(await download(gate))).failure).toMatchObject({
      seq: 3,
      message: "The line is not a JSON object.",
    });
    await rows(sql`delete from blobs where seq = 1`);
    const message = 'The blob "source" of entry 1 is missing.';
    expect((await verify(await download(gate))).failure).toEqual({ line: 4, seq: 1, message });
    // A period is found by halving, which now meets damage at once.
    await rows(sql`update entries set body = 'not JSON' where seq > 3`);
    const period = await download(gate, { from: "2000-01-01T00:00:00.000Z" });
    expect((await verify(period)).failure).toEqual({ line: 4, seq: 1, message });
  });
});
