import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import { erasureDraft, invite, move, second, signNote, type MotionDraft } from "@/lib/client/signing";
import { MAX_NOTES } from "@/lib/base/limits";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { sign } from "@/lib/authority/signature";
import { motionStatementSchema } from "@/lib/schema/statement";
import { startDeployment, type Agent, type Deployment, type Person } from "@/test/deployment";

const PACK = `pack: office
tools:
  close: { kind: write, risk: critical }
roles:
  clerk: { tools: [close] }
`;

let gate: Deployment;
let auditor: Person;
let agent: Agent;
let held: string;
const size = async () => (await gate.context.store.refresh()).size;

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PACK);
  auditor = await gate.person("auditor", "Ada");
  agent = await gate.agent("clerk");
  held = (await agent.propose("close")).id;
}, 60_000);
afterAll(() => gate.close());

it("signs notes, which change nothing about the case", async () => {
  const before = await agent.get(held);
  const statement = {
    v: 1,
    ledger: gate.context.identity.ledger,
    nonce: "n".repeat(16),
    type: "note",
    case: held,
    text: "Seen.",
  } as const;
  const body = await sign(statement, auditor.signer);
  const send = (id = held, by = auditor, sent = body) => by.client.call("signNote", { id, body: sent });
  const note = await send();
  expect(await send()).toEqual(note);
  expect((await gate.owner.client.call("listNotes", { id: held })).notes).toMatchObject([
    { text: "Seen.", by: { name: "Ada" } },
  ]);
  expect(await agent.get(held)).toEqual(before);

  await expect(send("case_other")).rejects.toThrow("another case");
  await expect(send(held, gate.owner)).rejects.toMatchObject({ code: "bad_signature" });
  await expect(send(held, auditor, { ...body, statement: { ...statement, text: "Other." } })).rejects.toMatchObject({
    code: "bad_signature",
  });
  await expect(signNote(auditor, held, " ")).rejects.toThrow("needs some text");
  await Promise.all(Array.from({ length: MAX_NOTES - 1 }, (_, n) => signNote(auditor, held, `More: ${n}.`)));
  await expect(signNote(auditor, held, "More.")).rejects.toMatchObject({ code: "too_many" });
}, 60_000);

it("lets an auditor make or second no motion but a legal hold, or one on their own keys", async () => {
  const { owner } = gate;
  const officer = await gate.person("security");
  const other = await gate.person("approver");
  const spare = await gate.agent("clerk");
  const { blobs } = await owner.client.call("previewErasure", { body: { run: spare.run } });
  const halt = await owner.client.call("halt", { body: { scope: { kind: "run", name: spare.run }, reason: "Stop." } });
  const { base } = await owner.client.call("previewAmendment", { body: { source: `${PACK}# Again\n` } });
  const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
  const code = { publicKey: keyPairFromSeed(randomBytes(32)).key.publicKey, expiresAt };
  const grant = { role: "clerk", tool: "close", run: null, expiresAt, reason: "Why not." };
  const scope = { kind: "case", case: held, run: (await owner.file(held)).case.run } as const;
  const placed = await move(auditor, { type: "place-legal-hold", scope, reason: "Keep it." });
  const [{ id: hold }] = (await owner.client.call("listLegalHolds")).holds;
  const keys = [{ kty: "OKP", crv: "Ed25519", x: code.publicKey }];
  const mapping = [{ from: "staff", as: "member", groups: [] }];
  const trust = { issuer: "https://id.test", clientId: "gate", claim: "groups", mapping, keys, withinSeconds: 60 };
  await move(owner, { type: "trust-provider", trust });
  const drafts: MotionDraft[] = [
    { type: "trust-provider", trust: { ...trust, withinSeconds: 600 } },
    { type: "drop-provider" },
    { type: "set-retention", days: 30, reason: "Tidy." },
    { type: "release-legal-hold", hold, reason: "Done." },
    { type: "invite", ...code, as: "auditor" },
    { type: "add-key", ...code, person: other.id },
    { type: "revoke-key", key: other.keyId },
    { type: "remove-person", person: auditor.id },
    { type: "set-quorum", size: 1 },
    { type: "rotate-server-key", vkey: (await gate.context.identity.prepareKey()).vkey },
    { type: "retract", halt: halt.id, reason: "Go on." },
    erasureDraft(blobs, "Hide it."),
    { type: "waive", ...grant, rules: ["C-5"], targets: null, attests: [], uses: 1, case: null },
    { type: "permit", ...grant, target: "*" },
    { type: "amend", pack: "office", base, source: PACK.replace("critical", "low") },
    { type: "set-groups", person: gate.owner.id, groups: ["a"] },
    { type: "create-agent-key", hash: "0".repeat(64), role: "clerk", label: "Mine", untrusted: false, workspace: null },
  ];
  expect([placed.statement, ...drafts].map(({ type }) => type).sort()).toEqual(
    motionStatementSchema.options.map(({ shape }) => shape.type.value).sort(),
  );

  await move(owner, { type: "set-quorum", size: 2 });
  for (const draft of drafts) {
    const before = await size();
    await expect(move(auditor, draft), draft.type).rejects.toMatchObject({ code: "forbidden" });
    expect(await size()).toBe(before);
    if (draft.type === "add-key") continue;
    const { status, statement } = await move(draft.type === "waive" ? owner : officer, draft);
    if (status === "pending")
      await expect(second(auditor, statement), draft.type).rejects.toMatchObject({ code: "forbidden" });
  }

  expect((await invite(auditor, { person: auditor.id })).motion.status).toBe("carried");
  expect((await move(auditor, { type: "revoke-key", key: auditor.keyId })).status).toBe("carried");
}, 60_000);
