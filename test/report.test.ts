import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { afterAll, beforeAll, expect, it } from "vitest";
import { move } from "@/lib/client/signing";
import { casesSection } from "@/lib/report/cases";
import { CaseList } from "@/lib/report/case-list";
import { examineBundle } from "@/lib/report/examine";
import { Governance } from "@/lib/report/governance";
import { download, verify } from "./bundles";
import { startDeployment, type Deployment } from "./deployment";

const PACK = `
pack: desk
tools:
  look: { kind: read }
  wipe: { kind: destroy, risk: high, says: "Wipe {what}" }
roles:
  keeper: { tools: [look, wipe] }
`;

let deployment: Deployment;
let bundle: string;
const ids: Record<string, string> = {};

function examine(text: string) {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / 97) }, (_, n) => bytes.subarray(97 * n, 97 * n + 97));
  return examineBundle(Readable.from(chunks));
}
const rowOf = (html: string, id: string) =>
  html
    .split("<tr>")
    .find((row) => row.includes(`<code>${id}</code>`))
    ?.replace(/<[^>]+>/g, "");

beforeAll(async () => {
  deployment = await startDeployment();
  const { owner } = deployment;
  await owner.apply(PACK);
  const approver = await deployment.person("approver", "<b>Ann</b>");
  const agent = await deployment.agent("keeper", { instruction: "Wipe the old tables." });
  ids.look = (await agent.propose("look")).id;

  const args = { what: '<script>alert("x")</script>\u202e' };
  ids.approved = (await agent.propose("wipe", args)).id;
  await approver.approve(ids.approved);
  await agent.redeem((await agent.get(ids.approved)).capability, "wipe", args);
  await agent.client.call("report", { id: ids.approved, body: { ok: true, result: "done" } });

  ids.rejected = (await agent.propose("wipe", { what: "orders" })).id;
  await owner.reject(ids.rejected, "Still in use.");

  ids.waived = (await agent.propose("wipe", { what: "logs" })).id;
  const { findings, conditions } = (await owner.file(ids.waived)).decision.value;
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  const scope = { role: "keeper", tool: "wipe", rules, run: null, targets: null, attests: conditions };
  const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
  await move(owner, { ...scope, type: "waive", uses: 1, expiresAt, case: ids.waived, reason: "Spring cleaning." });
  bundle = await download(deployment, { destructive: "true" });
});
afterAll(() => deployment.close());

it("lists the selected cases, with who let each through and what came of it", async () => {
  const { html, cases, report } = await examine(bundle);
  expect([report.failure, cases]).toEqual([undefined, 3]);
  expect(rowOf(html, ids.look)).toBeUndefined();
  expect(rowOf(html, ids.approved)).toMatch(/held, then allowed.*Approved by &#60;b&#62;Ann.*No veto.*Ran/);
  expect(rowOf(html, ids.rejected)).toMatch(/held, then rejected.*Rejected by Owner.*Still in use/);
  expect(rowOf(html, ids.waived)).toMatch(/Waiver waiver_\w+, signed by Owner.*Spring cleaning/);
  expect(html).toContain("<div>approver</div>");
  expect(html).toMatch(/It judged 3 listed cases, and is the last in this bundle/);
});

it("holds no script, link or hidden character", async () => {
  const { html } = await examine(bundle);
  expect(html).not.toMatch(/<(script|img|link|a|iframe)\b|\u202e/);
  expect(html).toContain("&#60;script&#62;");
  expect(html).toContain("U+202E");
});

it("reads a bundle that was saved with a byte-order mark and CRLF", async () => {
  const { checkpoint } = await examine(`\uFEFF${bundle.replaceAll("\n", "\r\n")}`);
  expect(checkpoint?.note).toBe(JSON.parse(bundle.split("\n")[0]).checkpoint);
});

it("says first that a bundle failed, lists nothing of it, and names the whole file", async () => {
  const altered = bundle.replaceAll("Still in use.", "No longer used.");
  const { html, sha256 } = await examine(altered);
  expect(html).toMatch(/<main>\s*<h1>This bundle FAILED/);
  expect(html).not.toContain(ids.approved);
  expect(sha256).toBe(createHash("sha256").update(altered).digest("hex"));
});

it("says how many cases it leaves off", async () => {
  const list = new CaseList(2);
  await verify(bundle, { onEntry: (verified) => list.take(verified) });
  const { source } = casesSection(list, new Governance());
  expect(source).toContain("Only the first 2 of 3 cases");
  expect(source).not.toContain(ids.waived);
});
