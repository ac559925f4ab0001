import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { randomHex } from "@/lib/base/bytes";
import { hashJson } from "@/lib/base/hash";
import { erasureDraft, move, second } from "@/lib/client/signing";
import { keyPairFromCode } from "@/lib/authority/keys";
import { isRedemption } from "@/lib/schema/call";
import { keyIdOf, personIdOf } from "@/lib/schema/person";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { sign } from "@/lib/authority/signature";
import { download, verify } from "./bundles";
import { eventfulLedger } from "./eventful-ledger";
import { forge, historyOf } from "./forge";

let honest: Awaited<ReturnType<typeof eventfulLedger>>;
let bundle: string;
let owner: string;
let history: ReturnType<typeof historyOf>;

beforeAll(async () => {
  honest = await eventfulLedger();
  bundle = await download(honest.gate);
  owner = await honest.gate.context.identity.firstOwner();
});
beforeEach(() => void (history = historyOf(bundle)));
afterAll(() => honest.gate.close());

const all = (type: string, name?: string) =>
  history.filter(
    ({ entry }) => entry.type === type && (!name || [entry.case, entry.motion].includes(honest.ids[name])),
  );
const find = (type: string, name?: string) => all(type, name)[0];
const drop = (...items) => void (history = history.filter((item) => !items.includes(item)));
const unproven = ({ checks }) => checks.filter(({ proven }) => proven === false).map(({ name }) => name);
const verifyForged = async (selection = {}) =>
  verify(await forge(honest.gate.context.identity.key, history, { selection }), { owner });

/** Puts an entry after another, at that one's time. */
function insert(after, fields, blobs = {}) {
  const item = { entry: { v: 1, ...fields, time: after.entry.time }, blobs, force: {} };
  history.splice(history.indexOf(after) + 1, 0, item);
  return item;
}
const before = (item) => history[history.indexOf(item) - 1];
const repeat = (item, after = item) => insert(after, item.entry, item.blobs);
const change = (item, fields) => (Object.assign(item.entry, fields), item);
const blobOf = (value) => ({ salt: randomHex(16), value });
const signedEntry = async (after, fields, statement, { id, signer }) =>
  insert(after, { ...fields, by: id, blobs: {} }, { signed: blobOf(await sign(statement, signer)) });
const common = () => ({ v: 1, ledger: honest.gate.context.identity.ledger, nonce: randomHex(16) });

async function carried(draft, ...signers) {
  const statement = { ...common(), ...draft };
  const on = { motion: hashJson(statement), act: draft.type };
  for (const signer of signers) await signedEntry(history.at(-1), { type: "motion.signed", ...on }, statement, signer);
  return insert(history.at(-1), { type: "motion.carried", ...on, needed: 2 });
}

const lower = () => ({ ...common(), type: "set-quorum", size: 1 });
const signOn = (motion, statement, person) =>
  signedEntry(history.at(-1), { type: "motion.signed", motion: hashJson(motion), act: motion.type }, statement, person);

/** A motion that the owner made, and that someone then ends. */
async function ended(motion, act: string, person) {
  await signOn(motion, motion, honest.people.owner);
  const statement = { v: 1, ledger: motion.ledger, type: act, motion: hashJson(motion), reason: "No." };
  return signedEntry(history.at(-1), { type: "motion.ended", motion: statement.motion, act }, statement, person);
}

/** A true signature on a held case, by anyone. */
function approval(name: string, person, more = {}) {
  const decided = find("case.decided", name);
  const { run, case: id, action, constitution, blobs } = decided.entry;
  const statement = {
    ...{ v: 1, ledger: common().ledger, type: "approve", case: id, action, constitution, attests: [] },
    ...{ effects: blobs.decision, evidence: blobs.evidence, hearing: null, ...more },
  };
  return signedEntry(history.at(-1), { type: "case.signed", run, case: id, act: "approve" }, statement, person);
}

function step(type: string, name: string, after, more = {}) {
  const { run, case: id } = find("case.decided", name).entry;
  const expiresAt = new Date(Date.parse(after.entry.time) + 1000).toISOString();
  return insert(after, { type, run, case: id, expiresAt, ...more });
}
const haltBefore = (item) => insert(before(item), { type: "halt.issued", halt: "halt_x", scope: { kind: "all" } });
const justBefore = (item, fields) => (insert(before(item), fields), item);

function flip(name: string, core = CORE_VERSION) {
  const item = find("case.decided", name);
  const passed = { status: "allowed", verdict: "PASS", approvals: 0 };
  Object.assign(item.blobs.decision.value, passed, { findings: [] });
  item.blobs.evidence.value.core = core;
  return change(item, { ...passed, rules: [] });
}

const atOnce = () => find("case.decided", "atOnce");
const inCall = (edit) => (edit(atOnce().blobs.call.value), atOnce());

/** Records a case as one entry that redeems it. */
function packed(item) {
  const parts = Object.entries(item.blobs).map(([name, { value }]) => [name, value]);
  item.blobs = { call: blobOf(Object.fromEntries(parts)) };
  return change(item, { redeemed: true });
}

describe("an honest ledger", () => {
  it("verifies, with observed cases and HMAC waivers listed apart", async () => {
    const report = await verify(bundle, { owner });
    expect(report.failure).toBeUndefined();
    expect(report.apart).toMatchObject([
      { kind: "observed", count: 1, cases: [honest.ids.observed] },
      { kind: "hmac-waiver", count: 1, cases: [honest.ids.hmac] },
    ]);
    expect(report.signatures).toBe(history.filter(({ blobs }) => blobs.signed).length);
    const says = Object.fromEntries(report.checks.map((check) => [check.name, check.says]));
    expect(says.decisions).toContain(`${all("case.decided").length} cases. Audited again: 1 hearing.`);
    expect(says.procedure).toContain(`(${history.filter(({ entry }) => isRedemption(entry)).length} redemptions)`);
    expect(unproven(report)).toEqual(["procedure", "key"]);
  });

  it("verifies as the bundle of a case, a period or a run", async () => {
    const decided = ["critical", "waived", "hmac", "halted", "atOnce"].map((name) => find("case.decided", name).entry);
    const queries = [
      ...decided.flatMap(({ case: id, time }) => [{ case: id }, { from: time, destructive: true }, { to: time }]),
      ...all("run.opened").map(({ entry: { run } }) => ({ run })),
    ];
    for (const query of queries) {
      const { failure } = await verify(await download(honest.gate, query), { owner });
      expect({ query, failure }).toEqual({ query });
    }
  });

  it("counts an approval without its blob as unchecked", async () => {
    const report = await verify(await download(honest.gate, { role: "watched" }), { owner });
    const unchecked = all("case.signed").length;
    expect(report.signatures).toBe(history.filter(({ blobs }) => blobs.signed).length - unchecked);
    expect(report.checks.find(({ name }) => name === "signatures")).toMatchObject({
      outside: expect.stringContaining(`had a key: ${unchecked} signatures`),
    });
  });

  it("leaves a check unproven for a gap in the selection, and not for the cases outside it", async () => {
    const report = await verify(await download(honest.gate, { tool: "close_account" }), { owner });
    const decisions = report.checks.find(({ name }) => name === "decisions");
    expect(decisions.says).toContain("same result: 2 cases. Audited again: 1 hearing.");
    expect(decisions.outside).toBe(`Not decided again: ${all("case.decided").length - 2} cases.`);
    expect(report.checks.find(({ name }) => name === "procedure").outside).toContain("Cleared as their headers say");
    expect(unproven(report)).toEqual(["key"]);

    const waived = await verify(await download(honest.gate, { tool: "purge" }), { owner });
    expect(waived.checks.find(({ name }) => name === "procedure")).toMatchObject({
      proven: false,
      says: expect.stringContaining("whether the HMAC is genuine"),
    });
    expect(waived.checks.find(({ name }) => name === "decisions").outside).toContain("Not audited again: 1 hearing.");
  });

  it.each([{}, { diff: "another form" }])("proves nothing after the mark of a later core: %j", async (form) => {
    const flipped = flip("held", CORE_VERSION + 1);
    justBefore(flipped, { type: "core.upgraded", core: CORE_VERSION + 1 });
    history.length = history.indexOf(flipped) + 1;
    Object.assign(flipped.blobs.decision.value, form);
    const report = await verifyForged();
    expect(report.apart).toContainEqual(expect.objectContaining({ kind: "other-core", cases: [honest.ids.held] }));
    const advised = report.checks.filter(({ says, proven }) => proven === false && says.includes("Upgrade"));
    expect(advised.map(({ name }) => name)).toEqual(["signatures", "decisions", "procedure"]);
  });

  it("judges again from the recorded effects once a table has changed, and lists the case", async () => {
    const { evidence, decision } = find("case.decided", "allowed").blobs;
    evidence.value.analyser = "0".repeat(64);
    for (const [effect] of [evidence.value.analysis.effects, decision.value.effects])
      effect.operation = "as named then";
    history.length = history.indexOf(find("capability.redeemed", "allowed")) + 1;
    const report = await verifyForged();
    expect(report.failure).toBeUndefined();
    expect(report.apart).toMatchObject([{ kind: "other-analyser", cases: [honest.ids.allowed] }]);
    expect(unproven(report)).toEqual(["key"]);
  });

  it("points out a case whose effects today's analyser cannot find again", async () => {
    const evidence = find("case.decided", "allowed").blobs.evidence.value;
    evidence.analyser = "0".repeat(64);
    evidence.reads = evidence.reads.filter(({ scope }) => !/term|passage|fact|lead/.test(scope));
    history.length = history.indexOf(find("capability.redeemed", "allowed")) + 1;
    const { apart } = await verifyForged();
    expect(apart).toContainEqual(expect.objectContaining({ kind: "unconfirmed", cases: [honest.ids.allowed] }));
  });

  it("takes a finding in other words for the same finding", async () => {
    find("case.decided", "held").blobs.decision.value.findings[0].message = "As it was worded then.";
    history.length = history.indexOf(find("case.decided", "held")) + 1;
    expect((await verifyForged()).failure).toBeUndefined();
  });

  it("takes a note, and an erasure that the quorum signed", async () => {
    const { seq, run, case: id, blobs } = find("case.decided", "signed").entry;
    const note = { ...common(), type: "note", case: id, text: "Seen." };
    await signedEntry(history.at(-1), { type: "case.noted", run, case: id }, note, honest.people.officer);
    const erased = [{ seq, name: "evidence", hash: blobs.evidence }];
    const last = await carried(
      { type: "erase", blobs: erased, reason: "Asked." },
      honest.people.owner,
      honest.people.officer,
    );
    insert(last, { type: "blobs.erased", motion: last.entry.motion, erased });
    history[seq].erased = ["evidence"];
    const { failure, apart } = await verifyForged();
    expect(failure).toBeUndefined();
    expect(apart).toContainEqual(expect.objectContaining({ kind: "erased", cases: [id] }));
  });
});

// Each forgery returns the entry at which it must be exposed.
type Forgery = [what: string, says: string, forgery: () => unknown];

const FORMAT: Forgery[] = [
  ["a held case that redeems itself", "at status", () => packed(find("case.decided", "held"))],
  ["a denied case that redeems itself", "at status", () => packed(find("case.decided", "denied"))],
  ["a call in format 1", "at v", () => change(atOnce(), { v: 1 })],
  ["a call that hides its redemption", "at blobs", () => change(atOnce(), { redeemed: undefined })],
  ["a redemption that is not quite one", "at redeemed", () => change(atOnce(), { redeemed: 1 })],
  ["a redemption with no call", "at blobs", () => change(find("case.decided", "allowed"), { redeemed: true })],
  ["a second decision beside a call", "at blobs", () => ((atOnce().blobs.decision = blobOf({})), atOnce())],
  ...["case.decided", "run.opened"].map((type): Forgery => [
    `a call beside the blobs of a ${type}`,
    "call",
    () => ((find(type).blobs.call = atOnce().blobs.call), find(type)),
  ]),
];

const SIGNATURES: Forgery[] = [
  [
    "an invitation used twice",
    "does not chain",
    async () => {
      const code = keyPairFromCode("a code");
      const expiresAt = new Date(Date.now() + 60_000).toISOString();
      await carried(
        { type: "invite", as: "approver", publicKey: code.key.publicKey, expiresAt },
        honest.people.owner,
        honest.people.officer,
      );
      for (const name of ["First", "Second"]) {
        const { key } = keyPairFromCode(name);
        const statement = { v: 1, ledger: common().ledger, type: "enrol", name, key, label: name };
        await signedEntry(history.at(-1), { type: "key.enrolled", key: keyIdOf(key) }, statement, {
          ...code,
          id: personIdOf(key),
        });
      }
      return history.at(-1);
    },
  ],
  ["an approval by a removed person", "had been revoked", () => approval("held", honest.people.leaver)],
  ["an approval by a security officer", "This takes an approver", () => approval("held", honest.people.officer)],
  [
    "a motion signed with a revoked key",
    "had been revoked",
    async () => before(await carried({ type: "set-quorum", size: 1 }, honest.people.auditor)),
  ],
  [
    "a motion by someone with no say",
    "This takes a security",
    async () => before(await carried({ type: "set-quorum", size: 1 }, honest.people.approver)),
  ],
  [
    "a retraction short of its quorum",
    "without the signatures",
    () => (drop(all("motion.signed", "retraction")[1]), find("motion.carried", "retraction")),
  ],
  [
    "a loosening short of its quorum",
    "without the signatures",
    () => (drop(all("motion.signed", "loosening")[1]), find("motion.carried", "loosening")),
  ],
  [
    "one person twice in a quorum",
    "without the signatures",
    () => carried({ type: "set-quorum", size: 1 }, honest.people.owner, honest.people.owner),
  ],
  [
    "a loosening that says it needed nobody",
    "without the signatures",
    () => (drop(all("motion.signed", "loosening")[1]), change(find("motion.carried", "loosening"), { needed: 0 })),
  ],
  ["a motion that misstates its needs", "how many", () => change(find("motion.carried", "loosening"), { needed: 1 })],
  ["a motion that nobody signed", "nobody has signed", () => carried({ type: "set-quorum", size: 1 })],
  ["a motion withdrawn by another", "no say", () => ended(lower(), "withdraw", honest.people.officer)],
  ["a motion declined by an approver", "no say", () => ended(lower(), "decline", honest.people.approver)],
  [
    "a waiver declined by someone outside its group",
    "Only someone in finance",
    async ({ owner, officer, approver } = honest.people) => {
      await carried({ type: "set-groups", person: owner.id, groups: ["finance"] }, owner, officer);
      const scope = { role: "routed", tool: "close_account", rules: ["C-5"], run: null, targets: null, attests: [] };
      const expiresAt = new Date(Date.parse(history.at(-1).entry.time) + 60_000).toISOString();
      const waiver = { ...common(), type: "waive", ...scope, uses: 1, case: null, reason: "Known.", expiresAt };
      return ended(waiver, "decline", approver);
    },
  ],
  [
    "a signature on a declined motion",
    "withdrawn or declined",
    async (motion = lower()) => (
      await ended(motion, "decline", honest.people.officer),
      signOn(motion, motion, honest.people.officer)
    ),
  ],
  [
    "a signature on another act, counted for a motion",
    "for another motion",
    async (motion = lower()) => (
      await signOn(motion, motion, honest.people.owner),
      signOn(motion, { ...lower(), size: 2 }, honest.people.officer)
    ),
  ],
  [
    "a withdrawn signature, counted for a like motion",
    "on a second motion",
    async (old = lower(), motion = lower()) => {
      await ended(old, "withdraw", honest.people.owner);
      await signOn(motion, motion, honest.people.officer);
      return signOn(motion, old, honest.people.owner);
    },
  ],
  ["a motion carried twice", "carried twice", () => repeat(find("motion.carried", "retraction"))],
  [
    "a waiver signed again, to win its uses back",
    "used again",
    () =>
      repeat(
        all("motion.signed").find(({ entry }) => entry.act === "waive"),
        history.at(-1),
      ),
  ],
  [
    "an invitation that was never carried",
    "does not chain",
    () => (drop(before(all("key.enrolled")[2])), all("key.enrolled")[2]),
  ],
  [
    "an invitation used late",
    "does not chain",
    () => change(all("key.enrolled")[1], { time: "2999-01-01T00:00:00.000Z" }),
  ],
  [
    "a withdrawn invitation",
    "does not chain",
    () => {
      const item = all("key.enrolled")[1];
      return justBefore(item, {
        type: "invitation.withdrawn",
        by: "x",
        invitation: item.blobs.signed.value.signature.publicKey,
      });
    },
  ],
  ["a pack slipped in", "after the ledger's opening", () => repeat(find("pack.shipped"), find("key.enrolled"))],
  [
    "a key lent to another role than the demo's",
    "nobody signed for",
    () => change(find("agent.lent"), { role: "clerk" }),
  ],
  [
    "an erasure without a motion",
    "No carried motion",
    () => insert(history.at(-1), { type: "blobs.erased", motion: honest.ids.retraction, erased: [] }),
  ],
  [
    "an erasure beyond its motion",
    "No carried motion",
    async () => {
      const blob = { seq: 9, name: "a", hash: "f".repeat(64) };
      const last = await carried(
        { type: "erase", blobs: [blob], reason: "Asked." },
        honest.people.owner,
        honest.people.officer,
      );
      return insert(last, { type: "blobs.erased", motion: last.entry.motion, erased: [blob, { ...blob, seq: 8 }] });
    },
  ],
  [
    "a note moved to another case",
    "another case",
    () => {
      const note = { ...common(), type: "note", case: honest.ids.held, text: "Seen." };
      return signedEntry(
        history.at(-1),
        { type: "case.noted", run: honest.run, case: honest.ids.last },
        note,
        honest.people.owner,
      );
    },
  ],
];

const decided = (name: string, edit) => {
  const item = find("case.decided", name);
  edit(item.blobs.evidence.value, item.entry);
  return item;
};
const heard = (edit) => {
  const item = find("hearing.closed");
  edit(item.blobs.hearing.value);
  return item;
};

const DECISIONS: Forgery[] = [
  ...["evidence", "decision", "request"].map((part): Forgery => [
    `a call without its ${part}`,
    "is not in a form",
    () => inCall((call) => delete call[part]),
  ]),
  ["a call that is no object", "is not in a form", () => ((atOnce().blobs.call.value = null), atOnce())],
  ["a call whose effects are nowhere", "at analysis.effects", () => inCall(({ decision }) => delete decision.effects)],
  ["a call with no analysis", "differs in", () => inCall(({ evidence }) => delete evidence.analysis)],
  ["a call with other arguments", "on the action", () => inCall(({ evidence }) => (evidence.action.args.amount = 2))],
  [
    "other effects, in the one place where a call has them",
    "differs in: effects",
    () => inCall(({ decision }) => (decision.effects[0].operation = "look")),
  ],
  ...[{}, { analyser: "0".repeat(64) }].map((other): Forgery => [
    `an analysis with other effects than its call's decision: ${Object.keys(other).length} other analysers`,
    "differs in: effects",
    () =>
      inCall(({ evidence, decision }) => {
        Object.assign(evidence, other).analysis.effects = [{ ...decision.effects[0], operation: "look" }];
      }),
  ]),
  ["a held case passed off as a call", "differs in: approvals", () => packed(flip("held"))],
  [
    "a payment passed off as contained",
    "containment",
    () => change(find("case.decided", "signed"), { contained: true }),
  ],
  [
    "a shipped pack swapped",
    "another constitution",
    () => ((find("pack.shipped").blobs.source.value += "\n# more"), find("case.decided")),
  ],
  ["a decision flipped", "differs in: approvals", () => flip("held")],
  [
    "a header flipped",
    "decision disagree on the status",
    () => change(find("case.decided", "held"), { status: "allowed" }),
  ],
  [
    "a critical action let through under another core",
    "need for approval",
    () =>
      justBefore(change(flip("critical", CORE_VERSION + 1), { court: true }), {
        type: "core.upgraded",
        core: CORE_VERSION + 1,
      }),
  ],
  ["a case that claims an earlier core", "another core", () => flip("held", CORE_VERSION - 1)],
  ["a case that claims a later core", "another core", () => flip("held", CORE_VERSION + 1)],
  ["a mark that goes down", "goes from core", () => insert(history.at(-1), { type: "core.upgraded", core: 1 })],
  [
    "a mark that a bundle could leave out",
    "within a run",
    () => insert(history.at(-1), { type: "core.upgraded", core: CORE_VERSION + 1, run: honest.run }),
  ],
  [
    "effects that this very analyser does not find",
    "differs in: effects",
    () => {
      const item = find("case.decided", "allowed");
      item.blobs.evidence.value.analysis.effects[0].kind = "read";
      return item;
    },
  ],
  [
    "a decision flipped under another analyser",
    "differs in: approvals",
    () => ((flip("held").blobs.evidence.value.analyser = "0".repeat(64)), find("case.decided", "held")),
  ],
  [
    "a hold kept open",
    "time to sign",
    () => change(find("case.decided", "held"), { expiresAt: "2999-01-01T00:00:00.000Z" }),
  ],
  ["a rule hidden from the header", "on the rules", () => change(find("case.decided", "held"), { rules: [] })],
  ["other arguments shown", "on the action", () => decided("allowed", ({ action }) => (action.args.ref = "other"))],
  ["another role in the header", "on the role", () => change(find("case.decided", "held"), { role: "watched" })],
  ["evidence with a record taken out", "It lacks", () => decided("held", ({ reads }) => reads.pop())],
  [
    "a permit that nobody signed",
    "permit that did not stand",
    () => decided("allowed", ({ reads }) => reads.push({ scope: "permit", key: "clerk", value: [{ target: "*" }] })),
  ],
  [
    "a case recorded again later",
    "on the time",
    () => repeat(find("case.decided", "signed"), find("case.decided", "held")),
  ],
  ["a hearing of another case", "about other evidence", () => heard((hearing) => (hearing.seal = "f".repeat(64)))],
  ["a hearing without its judge", "given as sound", () => heard((hearing) => hearing.panel.splice(2, 1))],
  [
    "a veto ignored",
    "on the outcome",
    () =>
      heard(({ objections, rulings }) => {
        const text = { rule: "C-5", claim: "No.", quotation: "", alternative: "", exhibit: null };
        objections.push({ ...text, id: "x", seat: "first-opponent", severity: "critical", veto: true });
        rulings.push({ objection: "x", upheld: true, reason: "Yes." });
      }),
  ],
];

const redeemed = (name: string) => find("capability.redeemed", name);
const cleared = (name: string) => find("case.cleared", name);

/** These show in the headers, so they are exposed outside a bundle's selection too. */
const PROCEDURE: Forgery[] = [
  ["a call under a halt", "halt_x stood", () => (haltBefore(atOnce()), atOnce())],
  [
    "a call by a revoked agent key",
    "had been revoked",
    () => justBefore(atOnce(), { type: "agent.revoked", by: "x", agent: find("run.opened").entry.agent }),
  ],
  ["a capability for a call that has run", "has had one", () => step("capability.issued", "atOnce", atOnce())],
  ["a call redeemed again", "no capability to spend", () => step("capability.redeemed", "atOnce", atOnce())],
  ["a call recorded twice", "decided twice", () => repeat(atOnce())],
  [
    "a call in the name of a held case",
    "decided twice",
    () => change(repeat(atOnce(), history.at(-1)), { case: honest.ids.held }),
  ],
  [
    "changes by a case that is still held",
    "never redeemed",
    () => change(repeat(find("files.changed"), history.at(-1)), { case: honest.ids.held }),
  ],
  [
    "an undo in an auditor's name",
    "may not approve",
    () => change(find("files.changed"), { by: honest.people.auditor.id }),
  ],
  [
    "a dismissal by someone who was removed",
    "may not approve",
    () => change(repeat(find("loss.dismissed"), history.at(-1)), { by: honest.people.leaver.id }),
  ],
  [
    "a receipt whose header hides its changes",
    "without its counts",
    () => change(find("capability.completed", "lossy"), { changed: undefined }),
  ],
  [
    "a clearance without approvals",
    "0 of the 1 approvals",
    () => (drop(find("case.signed", "signed")), cleared("signed")),
  ],
  [
    "one person as two",
    "1 of the 2 approvals",
    () => {
      const [first, second] = all("case.signed", "critical");
      repeat(first);
      return (drop(second), cleared("critical"));
    },
  ],
  [
    "a clearance after a rejection",
    "not held",
    () => {
      drop(find("case.closed", "rejected"));
      return step("case.cleared", "rejected", find("case.signed", "rejected"));
    },
  ],
  ["a capability for a held case", "not allowed or cleared", () => step("capability.issued", "held", history.at(-1))],
  [
    "a capability for a denied case",
    "not allowed or cleared",
    () => step("capability.issued", "denied", history.at(-1)),
  ],
  ["a second capability", "has had one", () => repeat(find("capability.issued", "allowed"))],
  [
    "a capability that lasts",
    "too long",
    () => change(find("capability.issued", "allowed"), { expiresAt: "2999-01-01T00:00:00.000Z" }),
  ],
  ["a double redemption", "no capability to spend", () => repeat(redeemed("signed"))],
  [
    "a late redemption",
    "had run out",
    () => change(redeemed("last"), { time: find("capability.issued", "last").entry.expiresAt }),
  ],
  ["a redemption under a halt", "halt_x stood", () => (haltBefore(redeemed("signed")), redeemed("signed"))],
  [
    "a payment under a halt for steering",
    "halt_x stood",
    () => {
      const scope = { kind: "run", name: redeemed("signed").entry.run, only: "uncontained" };
      return justBefore(redeemed("signed"), { type: "halt.issued", halt: "halt_x", scope });
    },
  ],
  [
    "an observed role under a halt",
    "halt_x stood",
    () => (haltBefore(find("case.decided", "observed")), find("case.decided", "observed")),
  ],
  [
    "a halt that was never retracted",
    "stood over it",
    () => (drop(find("motion.carried", "retraction")), find("case.decided", "resumed")),
  ],
  [
    "a redemption by a revoked agent key",
    "had been revoked",
    () => justBefore(redeemed("allowed"), { type: "agent.revoked", by: "x", agent: find("run.opened").entry.agent }),
  ],
  ["an agent key that nobody created", "Nobody created", () => change(find("run.opened"), { agent: "agent_other" })],
  [
    "a waiver overdrawn",
    "overdrawn",
    () => step("case.cleared", "beyond", find("case.decided", "beyond"), { waivers: [honest.ids.waiver] }),
  ],
  [
    "a waiver revoked before the redemption",
    "had been revoked",
    () => justBefore(redeemed("waived"), { type: "waiver.revoked", by: "x", waiver: honest.ids.waiver }),
  ],
  [
    "a waiver for another tool",
    "do not lift",
    () => step("case.cleared", "passkey", before(find("case.decided", "waived")), { waivers: [honest.ids.waiver] }),
  ],
  [
    "a hearing skipped",
    "heard first",
    () => (drop(find("hearing.opened"), find("hearing.closed")), find("case.signed", "critical")),
  ],
  ["a case recorded twice at once", "decided twice", () => repeat(find("case.decided", "denied"))],
];

const WITH_BLOBS: Forgery[] = [
  [
    "a header that hides a loss",
    "counts other changes",
    () => change(find("capability.completed", "lossy"), { changed: { count: 1, losses: 0, irreversible: 0 } }),
  ],
  [
    "an approval of a case that a halt voided, after its retraction",
    "had voided it",
    async () => {
      insert(history.at(-1), { type: "halt.issued", halt: "halt_x", scope: { kind: "all" } });
      await carried({ type: "retract", halt: "halt_x", reason: "Go on." }, honest.people.owner, honest.people.officer);
      return approval("held", honest.people.owner);
    },
  ],
  [
    "a capability whose approver has been removed",
    "0 of the 1 approvals",
    async () => {
      const { owner, officer, approver } = honest.people;
      drop(redeemed("last"), find("capability.issued", "last"));
      return step(
        "capability.issued",
        "last",
        await carried({ type: "remove-person", person: approver.id }, owner, officer),
      );
    },
  ],
  [
    "a waiver that had expired",
    "had expired",
    () => {
      const imported = find("waiver.imported");
      change(imported, { expiresAt: imported.entry.time });
      return cleared("hmac");
    },
  ],
  [
    "an approval that attests to other conditions",
    "does not attest",
    () => approval("held", honest.people.owner, { attests: ["more"] }),
  ],
  ["a bare key where a passkey is demanded", "with a passkey", () => approval("passkey", honest.people.owner)],
];

/** With no blob to decide them again by. */
const GRAVE: Forgery[] = [
  ["a critical action as a call", "need for approval", () => packed(flip("critical"))],
  ["one that gives a lower risk", "tool's risk", () => change(packed(flip("critical")), { risk: "low" })],
  ["one that claims to be observed", "role's mode", () => change(packed(flip("critical")), { enforced: false })],
];

describe.each([
  ["format", {}, FORMAT],
  ["format", { tool: "no_such_tool" }, FORMAT],
  ["decisions", { tool: "no_such_tool" }, GRAVE],
  ["signatures", {}, SIGNATURES],
  ["decisions", {}, DECISIONS],
  ["procedure", {}, [...PROCEDURE, ...WITH_BLOBS]],
  ["procedure", { tool: "no_such_tool" }, PROCEDURE],
])("with the server's key and the database, %s in the selection %j", (name, selection, forgeries) => {
  it.each(forgeries)("exposes %s", async (_, says, forgery) => {
    const item = await forgery();
    // What follows the forgery is never read.
    history.length = history.indexOf(item) + 1;
    const { checks, failure } = await verifyForged(selection);
    expect(checks).toEqual([{ name, ok: false, says: expect.stringContaining(says) }]);
    expect(failure.seq).toBe(history.indexOf(item));
  });
});

describe("the erasure of a call that changed the shared world", () => {
  let erased: string;
  beforeAll(async () => {
    const { gate, people } = honest;
    const lowering = await move(people.owner, { type: "set-quorum", size: 1 });
    await second(people.officer, lowering.statement);
    const agent = await gate.agent("clerk");
    const { id } = await agent.propose("pay", { to: "A", amount: 1 }, { redeem: true });
    await agent.client.call("report", { id, body: { ok: true } });
    const { blobs } = await people.owner.client.call("previewErasure", { body: { case: id } });
    await move(people.owner, erasureDraft(blobs, "Asked."));
    erased = await download(gate);
  });
  beforeEach(() => void (history = historyOf(erased)));
  const kept = () => find("blobs.erased").blobs.world.value;

  it("verifies, and fails with what it kept altered or left out", async () => {
    expect(await forge(honest.gate.context.identity.key, history)).toBe(erased);
    expect((await verify(erased)).apart).toContainEqual(expect.objectContaining({ kind: "erased", count: 1 }));
    const [line] = /^.*"name":"world"\}\n/m.exec(erased);
    for (const other of ["", line.replace('"paid"', '"limits"')])
      expect((await verify(erased.replace(line, other))).failure.message).toContain('The blob "world"');
  });

  it.each([
    ["changes of another entry", "erases no call there", () => (kept()[atOnce().entry.seq] = Object.values(kept())[0])],
    ["a change to a run's own state", "What the erasure keeps", () => (Object.values(kept())[0].value[0].in = "run")],
    ["another amount", "does not keep what", () => (Object.values(kept())[0].value[0].value = 0)],
    ["an empty list of changes", "does not keep what", () => (Object.values(kept())[0].value = [])],
    ["nothing kept", "does not keep what", () => (find("blobs.erased").blobs.world.value = {})],
    ["a header that misstates a call's changes", "shared world", () => change(atOnce(), { shared: "0".repeat(64) })],
    ["no list of changes", "What the erasure keeps", () => (find("blobs.erased").blobs.world.value = null)],
    ["what was kept, given as erased", "can never be", () => (find("blobs.erased").erased = ["world"])],
    ["a call that no erasure names, given as erased", "no erasure names it", () => (atOnce().erased = ["call"])],
  ])("is exposed with %s", async (_, says, forgery) => {
    forgery();
    expect((await verifyForged()).failure?.message).toContain(says);
  });
});
