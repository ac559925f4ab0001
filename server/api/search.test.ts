import { readFile } from "node:fs/promises";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { routes } from "@/lib/client/routes/table";
import { invite, move } from "@/lib/client/signing";
import { outcomeOf } from "@/lib/report/search-csv";
import { countersign } from "@/test/command-line";
import { embeddedEngine, postgresEngine } from "@/test/databases";
import { startDeployment, type Deployment, type Person } from "@/test/deployment";
import { scratchFolder } from "@/test/scratch-folder";
import { countCases, searchCases } from "../ithz/case-search";

const DAY = 86_400_000;
const PACK = `
pack: desk
tools:
  note: { kind: read, says: "{text}" }
  purge: { kind: destroy, risk: medium, says: "Purge {text}" }
roles:
  clerk: { tools: [note, purge] }
  "007": { tools: [note] }
`;
const TEXTS = ["100%", "100 euro", "a_b", "axb", `it's "so"`, "C:\\new", "one\ntwo", "STRASSE Σοφός", "=1+1", "nul\0"];

describe.for([embeddedEngine, postgresEngine].filter(({ skip }) => !skip))("search on $name", (engine) => {
  let gate: Deployment;
  let [ada, bo]: Person[] = [];
  const made: Record<string, { id: string; time: string; run: string }> = {};
  const list = (query = {}) => gate.owner.client.call("listCases", { query });
  const find = async (query: object) =>
    (await list(query)).cases.map(({ id }) => Object.keys(made).find((name) => made[name]!.id === id)).reverse();

  beforeAll(async () => {
    gate = await startDeployment(engine);
    await gate.owner.apply(PACK);
    [ada, bo] = [await gate.person("approver", "Ada"), await gate.person("approver", "=Bø")];
    const [clerk, other] = [await gate.agent("clerk"), await gate.agent("007")];
    for (const text of TEXTS) {
      made[text] = await other.propose("note", { text }, { redeem: true });
      await other.client.call("report", { id: made[text].id, body: { ok: true } });
    }
    gate.advance(60_000);
    made.signed = await clerk.propose("purge", { text: "old" });
    await ada.approve(made.signed.id);
    await clerk.redeem((await clerk.get(made.signed.id)).capability, "purge", { text: "old" });
    await clerk.client.call("report", { id: made.signed.id, body: { ok: false } });
    made.rejected = await clerk.propose("purge", { text: "new" });
    await ada.reject(made.rejected.id, "Still needed");
    gate.advance(60_000);
    const scope = { role: "clerk", tool: "purge", rules: ["S-4"], run: null, targets: null, attests: [] };
    const expiresAt = new Date(Date.now() + DAY).toISOString();
    await move(bo, { type: "waive", ...scope, uses: 1, expiresAt, case: null, reason: "Cleaning" });
    made.waived = await clerk.propose("purge", { text: "logs" });
    made.held = await clerk.propose("purge", { text: "all" });
    made.denied = await clerk.propose("unknown");
  }, 60_000);
  afterAll(() => gate.close());

  it("applies each filter, alone and with others", async () => {
    const purges = ["signed", "rejected", "waived", "held"];
    for (const query of [{ destructive: "true" }, { tool: "purge" }, { kind: "destroy" }, { rule: "S-4" }])
      expect(await find(query)).toEqual(purges);
    expect(await find({ role: "007" })).toEqual(TEXTS);
    expect(await find({ run: made.held!.run })).toEqual([...purges, "denied"]);
    expect(await find({ case: made.held!.id })).toEqual(["held"]);
    expect(await find({ status: "denied" })).toEqual(["denied"]);
    expect(await find({ status: "allowed", destructive: "true" })).toEqual(["signed", "waived"]);
    expect(await find({ signer: ada!.id })).toEqual(["signed", "rejected"]);
    expect(await find({ signer: bo!.id })).toEqual(["waived"]);
    expect(await find({ signer: gate.owner.id })).toEqual([]);
    expect(await find({ capability: "live" })).toEqual(["waived"]);
    expect(await find({ capability: "ended", role: "clerk" })).toEqual(["signed"]);
    expect(await find({ run: made.held!.run, tool: "note" })).toEqual([]);
  });

  it("takes a period's start and leaves out its end", async () => {
    const [from, to] = [made.signed!.time, made.waived!.time];
    expect(await find({ from, to })).toEqual(["signed", "rejected"]);
    expect(await find({ to: from })).toEqual(TEXTS);
    const inOslo = new Date(Date.parse(to) + 3_600_000).toISOString().replace("Z", "+01:00");
    expect(await find({ from: inOslo })).toEqual(["waived", "held", "denied"]);
    expect(await find({ to: "2000-01-01T00:00:00Z" })).toEqual([]);
    expect(await find({ from: "2999-01-01T00:00:00Z" })).toEqual([]);
  });

  it("takes text as text, in any letter case", async () => {
    const finds = { "%": "100%", a_b: "a_b", "'S \"": `it's "so"`, "\\n": "C:\\new", "\0": "nul\0" };
    const more = { straße: TEXTS[7], ΣΟΦΌΣ: TEXTS[7], "still NEEDED": "rejected", [made.held!.id]: "held" };
    for (const [text, name] of Object.entries({ ...finds, ...more }))
      expect(await find({ text }), text).toEqual([name]);
  });

  it("says who approved, and what then happened", async () => {
    const answer = routes.listCases.answer.parse(await list({ role: "clerk" }));
    expect(answer.cases.map((found) => [found.state.decision, outcomeOf(found)])).toEqual([
      ["Denied by the gate", "Did not run"],
      ["0 of 1 signatures", "Waiting"],
      ["Waiver signed by =Bø", "Not yet run"],
      ["Rejected by Ada", "Did not run"],
      ["Approved by Ada", "Ran and failed"],
    ]);
    const { issuedAt, redeemedAt, endedAt } = answer.cases.at(-1)!.lifecycle!;
    expect(issuedAt <= redeemedAt! && redeemedAt! <= endedAt!).toBe(true);
  });

  it("misses and repeats nothing, whatever the page's size and the bound", async () => {
    const search = { text: "e", seen: sql`true`, waivers: [] };
    const whole = (await list({ text: "e" })).cases.map(({ id }) => id);
    for (const limit of [1, 2, 50]) {
      for (const most of [1, 2, 3, 15]) {
        const ids = [];
        for (let below: number | undefined | null; below !== null;) {
          const page = await searchCases(gate.context.database, search, { below, limit, most });
          ids.push(...page.records.map(({ id }) => id));
          below = page.next;
        }
        expect(ids).toEqual(whole);
      }
    }
    const cut = await searchCases(
      gate.context.database,
      { role: "007", seen: sql`true`, waivers: [] },
      { limit: 50, most: 2 },
    );
    expect(cut).toMatchObject({ records: [], gaveUpAt: { id: made.held!.id } });
  });

  it("refuses a filter that it cannot apply", async () => {
    await expect(list({ tol: "purge" })).rejects.toThrow("tol");
    await expect(list({ from: "yesterday" })).rejects.toThrow('"from" must be an instant');
    await expect(list({ from: made.held!.time, to: made.signed!.time })).rejects.toThrow("ends before");
    await expect(list({ signer: "Ada" })).rejects.toThrow("Nobody has the id");
  });

  it("exports what it lists", async () => {
    const bytes = Buffer.from(await (await gate.owner.client.send("exportCases")).arrayBuffer());
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    const rows: Record<string, string>[] = parse(bytes, { bom: true, columns: true });
    expect(rows.map((row) => row.case)).toEqual((await list()).cases.map(({ id }) => id));
    const row = (name: string) => rows.find((each) => each.case === made[name]!.id);
    expect(row("=1+1")).toMatchObject({ action: "'=1+1", role: "'007", destructive: "no", outcome: "Ran" });
    expect(row("waived")).toMatchObject({ waiver_signers: "'=Bø", destructive: "yes", rules: "S-4" });
  });

  it.runIf(engine === embeddedEngine)("is a command", { timeout: 60_000 }, async () => {
    const env = { COUNTERSIGN_HOME: scratchFolder() };
    const { code } = await invite(gate.owner, { as: "auditor" });
    await countersign(["login", "--url", gate.url, "--code", code, "--name", "Auditor"], env);
    const cases = (...args: string[]) => countersign(["cases", ...args], env);
    const out = path.join(env.COUNTERSIGN_HOME, "cases.csv");
    const [listed, printed, , bad] = await Promise.all([
      cases("--signer", "ada", "--from", "2020-01-01", "--limit", "1", "--json"),
      cases("--destructive", "--csv"),
      cases("--destructive", "--out", out),
      cases("--from", "2026-02-30"),
    ]);
    expect(listed.json).toMatchObject({ cases: [{ id: made.rejected!.id }], more: true });
    expect(parse(printed.stdout, { bom: true })).toHaveLength(5);
    expect(printed.stdout).toMatch(/^\uFEFFtime,/);
    expect(await readFile(out, "utf8")).toBe(printed.stdout);
    expect(bad).toMatchObject({ code: 2, stderr: expect.stringContaining("no such day") });
  });

  it("counts for the chart, and says when it estimates", async () => {
    const { bars } = await gate.owner.client.call("getActivity", { query: { role: "clerk" } });
    const total = (key: "allowed" | "held" | "refused") => bars.reduce((sum, bar) => sum + bar[key], 0);
    expect([total("allowed"), total("held"), total("refused")]).toEqual([2, 1, 2]);
    expect(bars.find(({ held }) => held)).toSatisfy(({ from, to }) => from <= made.held!.time && made.held!.time < to);
    expect(bars.some(({ estimated }) => estimated)).toBe(false);

    gate.advance(60_000);
    const [from, agent] = [gate.context.now(), await gate.agent("clerk")];
    await Promise.all(Array.from({ length: 60 }, (_, n) => agent.propose("note", { text: n })));
    const count = (most: number) =>
      countCases(gate.context.database, { seen: sql`true`, waivers: [] }, [from, "2999"], most);
    expect(await count(60)).toMatchObject([{ allowed: 60, estimated: false }]);
    expect(await count(1)).toMatchObject([{ allowed: expect.closeTo(60, -1), estimated: true }]);
  });
});
