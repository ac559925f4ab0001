import { Readable } from "node:stream";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { MAX_LINE_BYTES } from "@/lib/log/bundle";
import { verifyBundle } from "@/lib/verify/verify";
import { download, fileOf, linesOf, verify } from "./bundles";
import { startDeployment, type Deployment } from "./deployment";
import { PAYMENTS } from "./packs";

let gate: Deployment;
let bundle: string;
let lines: string[];
let ofRun: string;
let runs: string[];

beforeAll(async () => {
  gate = await startDeployment();
  await gate.owner.apply(PAYMENTS);
  const [agent, idle] = [await gate.agent("clerk"), await gate.agent("clerk")];
  await gate.owner.approve((await agent.propose("set_limit", { name: "\0 𝄞 \uFFFD", value: 1 })).id);
  await agent.propose("read_invoice", {}, { redeem: true });
  runs = [agent.run, idle.run];
  bundle = await download(gate);
  ofRun = await download(gate, { run: agent.run });
  lines = linesOf(bundle);
});
afterAll(() => gate.close());

const failureOf = async (...args: Parameters<typeof verify>) => (await verify(...args)).failure;
const saying = (text: string) => ({ message: expect.stringContaining(text) });

function seeded(seed: number) {
  return (below: number) => (seed = (seed * 48271) % 2147483647) % below;
}

describe("an honest bundle", () => {
  it("says that it only vouches for itself, until a key and an owner are given", async () => {
    const { identity } = gate.context;
    const unanchored = async (options = {}) =>
      (await verify(bundle, options)).checks.filter(({ says }) => /vouches for itself/.test(says)).map((c) => c.name);
    expect(await unanchored()).toEqual(["key", "owner"]);
    expect(await unanchored({ vkey: identity.vkey })).toEqual(["owner"]);
    const given = { vkey: `${identity.vkey}\n`, owner: (await identity.firstOwner()).toUpperCase() };
    expect(await verify(bundle, given)).toMatchObject({ ok: true, trusted: { vkeyGiven: true, ownerGiven: true } });
    expect(await unanchored(given)).toEqual([]);
  });

  it("verifies the same with CRLF or a byte-order mark, in the checkpoint too", async () => {
    const { note } = await gate.context.checkpoints.latest();
    const clean = await verify(bundle, { since: note });
    expect(clean.checks.at(-1)).toMatchObject({ name: "since", ok: true });
    const crlf = (text: string) => text.replaceAll("\n", "\r\n");
    const marked = (text: string) => `\uFEFF${text}`;
    for (const save of [crlf, marked, (text: string) => marked(crlf(text))]) {
      expect(await verify(save(bundle), { since: save(note) })).toEqual(clean);
    }
    expect(await verify(bundle, { since: note.trimEnd() })).toEqual(clean);
  });

  it("verifies the same with blank lines after the seal, or no line end", async () => {
    const clean = await verify(bundle);
    for (const text of [bundle, bundle.replaceAll("\n", "\r\n")])
      for (const end of ["\n", "\r\n\r\n", " \t\n "]) {
        expect(await verify(text + end)).toEqual(clean);
        expect(await verify(text.trimEnd())).toEqual(clean);
      }
  });

  it("is compared with a newer kept checkpoint by a proof, and fails on a false one", async () => {
    await gate.agent("clerk");
    const { note, size, root } = await gate.context.checkpoints.latest();
    const proof = async (from, to) => (await gate.owner.client.call("getConsistency", { query: { from, to } })).proof;
    const kept = { origin: gate.context.identity.ledger, size, root, prove: proof };
    const last = async (change) => (await verify(bundle, { since: note, kept: { ...kept, ...change } })).checks.at(-1);
    expect(await last({})).toEqual({ name: "since", ok: true, says: expect.stringContaining("one history") });
    expect(await last({ prove: async () => undefined })).toMatchObject({ ok: true, proven: false });
    expect(await last({ root: "0".repeat(64) })).toMatchObject({ name: "since", ok: false });
    expect(await last({ prove: async () => [] })).toMatchObject({ name: "since", ok: false });
  });

  it.each([1, 1000])("verifies from one reused buffer of %i bytes, and reports progress", async (size) => {
    async function* chunks() {
      const [bytes, buffer] = [Buffer.from(bundle), Buffer.alloc(size)];
      for (let at = 0; at < bytes.length; at += size) yield buffer.subarray(0, bytes.copy(buffer, 0, at, at + size));
    }
    const seen = new Set<string>();
    const report = await verifyBundle(chunks(), {
      onProgress: ({ entries, total }) => seen.add(`${entries}/${total}`),
    });
    expect(report).toEqual(await verify(bundle));
    expect(seen.size).toBeGreaterThan(5);
    expect([...seen].at(-1)).toBe(`${report.entries}/${report.entries}`);
  });
});

describe("a damaged bundle", () => {
  it("fails for a byte changed, added or removed in any line, no earlier than that line", async () => {
    const random = seeded(2);
    const bytes = Buffer.from(bundle);
    let start = 0;
    for (const [index, line] of lines.entries()) {
      const length = Buffer.byteLength(line) + 1;
      for (let n = 0; n < 3; n++) {
        // The very last line feed may be missing.
        const at = Math.min(start + random(length), bytes.length - 2);
        const changed = Buffer.of(bytes[at] ^ (1 << random(8)));
        const middle = [changed, Buffer.of(random(256), bytes[at]), Buffer.of()][n % 3];
        const failure = await failureOf(Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(at + 1)]));
        expect(failure?.line, `byte ${at} as ${middle.toString("hex")}`).toBeGreaterThan(index);
      }
      start += length;
    }
  });

  it("fails for a change to each byte of the first line, which no entry covers", async () => {
    for (let at = 0; at <= Buffer.byteLength(linesOf(ofRun)[0]); at++) {
      const bytes = Buffer.from(ofRun);
      bytes[at] ^= 1;
      expect((await verify(bytes)).ok, `byte ${at}`).toBe(false);
    }
  });

  it("fails at the very line that is dropped, swapped or repeated", async () => {
    for (const [at, line] of lines.entries()) {
      const lineOf = async (edited: string[]) => (await failureOf(fileOf(edited)))?.line;
      expect(await lineOf(lines.toSpliced(at, 1))).toBe(at + 1);
      expect(await lineOf(lines.toSpliced(at, 0, line))).toBe(at + 2);
      if (at > 0) expect(await lineOf(lines.toSpliced(at - 1, 2, line, lines[at - 1]))).toBe(at);
    }
  });

  it("is named as cut off, wherever it ends", async () => {
    for (const [at, line] of lines.entries()) {
      const whole = fileOf(lines.slice(0, at));
      const most = at < lines.length - 1 ? line : line.slice(0, -1);
      for (const text of [whole, whole + line.slice(0, 20), whole + most].filter(Boolean)) {
        expect(await failureOf(text)).toMatchObject({ line: at + 1, ...saying("cut off") });
      }
    }
    expect(await failureOf("")).toEqual({ line: 1, message: "The file is empty." });
  });

  it("cannot be narrowed to hide a run's blobs", async () => {
    const narrowed = [...linesOf(ofRun).slice(0, -1), lines.at(-1)];
    expect(await failureOf(fileOf(narrowed))).toMatchObject(saying("seal is for another bundle"));
    expect(await failureOf(ofRun.replace(runs[0], runs[1]))).toBeDefined();
  });

  it("locates an altered blob by line and entry", async () => {
    const at = lines.findIndex((line) => line.includes("𝄞"));
    const { seq } = JSON.parse(lines.slice(0, at).findLast((line) => line.startsWith('{"entry"'))).entry;
    const report = await verify(bundle.replace("𝄞", "x"));
    expect(report.failure).toMatchObject({ line: at + 1, seq, ...saying("does not have the hash") });
    expect(report.checks).toEqual([{ name: "blobs", ok: false, says: report.failure.message }]);
  });

  it("fails on invalid UTF-8, also where a lenient reader would see the same text", async () => {
    const bytes = Buffer.from(bundle);
    const at = bytes.indexOf("\uFFFD");
    const invalid = Buffer.concat([bytes.subarray(0, at), Buffer.of(0xff), bytes.subarray(at + 3)]);
    expect(invalid.toString()).toBe(bundle);
    expect(await failureOf(invalid)).toMatchObject(saying("not valid UTF-8"));
  });

  it.each([
    ["a stray carriage return", (text) => text.replace("}}\n", "}}\r\n"), "mixes LF and CRLF"],
    ["a line after a blank one", (text) => `${text}\n{}\n`, "after the seal"],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le"), "saved as UTF-16"],
    ["a last byte", (text) => `${text}x`, "after the seal"],
    ["a space", (text) => text.replace('{"entry":', '{"entry": '), "not canonical"],
    ["a repeated key", (text) => text.replace('"seq":0', '"seq":1,"seq":0'), "not canonical"],
    ["a lone surrogate", (text) => text.replace("𝄞", "\\ud834"), "not canonical"],
    ["a newer bundle", (text) => text.replace('"v":1', '"v":2'), "Upgrade"],
    ["a newer entry", (text) => text.replace('"ledger.opened","v":2', '"ledger.opened","v":3'), "Upgrade"],
    ["a newer selection", (text) => text.replace('"selection":{', '"selection":{"agent":"a"'), "newer version"],
    ["another kind of file", () => "name,amount\n", "not that of a Countersign bundle"],
    ["deep nesting", () => fileOf([lines[0], `{"entry":${"[".repeat(1e5)}${"]".repeat(1e5)}}`]), "The "],
  ])("names the cause for %s", async (_, edit, cause) => {
    expect(await failureOf(edit(bundle))).toMatchObject(saying(cause));
  });

  it("quotes no terminal escape from the file", async () => {
    const failure = await failureOf(bundle.replace('{"bundle"', '{"\\u001b[2J":1,"bundle"'));
    expect(failure).toMatchObject(saying("<U+001B>"));
  });

  it("refuses an endless line at the limit", async () => {
    const chunk = Buffer.alloc(2 ** 20, "x");
    let sent = 0;
    async function* endless() {
      for (sent = chunk.length; ; sent += chunk.length) yield chunk;
    }
    expect((await verifyBundle(endless())).failure).toMatchObject(saying("limit of 64 MiB"));
    expect(sent).toBe(MAX_LINE_BYTES + chunk.length);
  });

  it("does not blame the bundle for an error in reading it", async () => {
    const failing = new Readable({ read: () => void failing.destroy(new Error("disk")) });
    await expect(verifyBundle(failing)).rejects.toThrow("disk");
  });
});
