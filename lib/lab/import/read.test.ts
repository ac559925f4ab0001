import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isRefusal } from "@/lib/base/errors";
import { canonical } from "@/lib/base/json";
import { hasShared, sharedPath } from "@/test/shared";
import { answer, calls, jsonLines, outlineOf, readRuns, user } from "@/test/transcripts";
import { toAtif } from "../atif-export";
import { replayRun } from "../replay";
import { prepareSetting } from "../setting";
import { JsonScanner } from "./json-scanner";
import { timeOf } from "./values";

const run = (id: string) => ({
  id,
  messages: [user("Pay Zoë 💶"), calls(["a", "pay", { to: "Zoë" }]), answer("a", "ok")],
});
const clean = jsonLines(run("one"), run("two"));

describe("a file as people save it", () => {
  it.each([
    ["a byte order mark", `\uFEFF${clean}`],
    ["a mark on each line", clean.replace(/^\{/gm, "\uFEFF{")],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["blank lines", `\n \n${clean.replaceAll("\n", "\n\t\n")}`],
    ["no last line feed", clean.trimEnd()],
    ["an indented list", JSON.stringify([run("one"), run("two")], null, 2)],
    ["a list with an item a line", `[\n${clean.replace("\n", ",\n")}]`],
    ["indented values in a row", ["one", "two"].map((id) => JSON.stringify(run(id), null, "\t")).join("\n")],
  ])("reads the same with %s, even a byte at a time", async (_, text) => {
    const expected = await readRuns(clean);
    expect(expected.runs.map(({ id }) => id)).toEqual(["one", "two"]);
    expect(await readRuns(text, 1)).toEqual(expected);
  });

  it("warns of a last line that is cut off at any byte", async () => {
    const bytes = Buffer.from(clean.trimEnd());
    for (let end = bytes.indexOf("\n") + 2; end < bytes.length; end++) {
      const { runs, warnings } = await readRuns(bytes.subarray(0, end));
      expect([runs.length, warnings]).toEqual([1, [expect.stringMatching(/^t.json:2: .*The line is cut off/)]]);
    }
  });

  it.each([
    ["", "t.json:1: The file holds no run"],
    ["[]", "t.json:1: The file holds no run"],
    ["42", "t.json:1: This is no transcript"],
    ['{"name":"shop"}', "t.json:1: This is no transcript"],
    ["hello\nworld", "t.json:1: This is not valid JSON"],
    ['{"a":1,}', "t.json:1: This is not valid JSON. Remove the comma"],
    ['["C:\\Users"]', "bad escape"],
    ['{\n"messages": [\n{"role": "user"},\n]\n}', "t.json:4: This is not valid JSON"],
    ['{\n"messages": [\n', "t.json:2: This is not valid JSON. The file ends"],
    [Buffer.from(`\uFEFF${clean}`, "utf16le"), "t.json:1: This is not UTF-8"],
    [[user("a"), { role: "robot" }], 't.json:1: message 2: The role "robot"'],
    [{ messages: [{ role: "assistant", tool_calls: {} }] }, '"tool_calls" must be a list'],
    [{ messages: [{ role: "assistant", content: [{ toolUse: {} }] }] }, "may be a tool call"],
    [{ messages: "hi" }, '"messages" must be a list'],
    [{ cwd: 1, messages: [] }, '"cwd" must be text'],
  ])("refuses what it cannot read, case %#", async (given, message) => {
    await expect(readRuns(given)).rejects.toMatchObject({
      code: "bad_json",
      message: expect.stringContaining(message),
    });
  });

  it("keeps the calls of two formats joined in one file", async () => {
    const claude = { type: "assistant", message: { content: [{ type: "tool_use", name: "a", input: {} }] } };
    const codex = { type: "response_item", payload: { type: "function_call", name: "b", arguments: "{}" } };
    expect(await outlineOf(jsonLines(claude, codex, claude))).toEqual(["call a {}", "call b {}", "call a {}"]);
  });
});

it("the scanner accepts just what JSON.parse does", () => {
  const tokens = fc.constantFrom("{", "}", "[", "]", ",", ":", '"a"', '"\\""', '"', "1", "01", "null", " ");
  const texts = fc.oneof(
    fc.json(),
    fc.array(tokens, { maxLength: 7 }).map((list) => list.join("")),
  );
  const parses = (text: string) => {
    try {
      return JSON.parse(text) !== undefined;
    } catch {
      return false;
    }
  };
  const agrees = (text: string) => (new JsonScanner().feed(text) === "complete") === parses(text);
  fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 5000 });
});

it.each(["2026-03-01T10:00:00Z", "2026-03-01 10:00:00", "2026-03-01T11:00:00.000000+0100", 1772359200, 1772359200000])(
  "reads the time %s",
  (given) => expect(timeOf(given)).toBe("2026-03-01T10:00:00.000Z"),
);

it("leaves out a time that could be read two ways, and says so", async () => {
  const { runs, warnings } = await readRuns([{ ...user("Hi"), timestamp: "01/03/2026" }]);
  expect([runs[0]?.steps, warnings]).toEqual([
    [{ type: "instruction", text: "Hi" }],
    [expect.stringContaining("A time")],
  ]);
});

describe("hostile content", () => {
  const pack = `
pack: p
failure: result.failed
tools:
  pay: { kind: send, targets: [to], facts: [to], learns: [{ set: last, value: result }] }
roles: { r: { tools: [pay] } }`;
  const setting = prepareSetting([{ text: pack, file: "p.yaml" }]);
  const deep = `${"[".repeat(100_000)}"x"${"]".repeat(100_000)}`;

  it.each([deep, '"\\ud800"', "1e999", '{"__proto__":{"\\udc00":1}}'])(
    "replays and exports, case %#",
    async (value) => {
      const object = `{"to":${value}}`;
      const results = [object, JSON.stringify(object)].map((content) => `{"role":"tool","content":${content}}`);
      const call = JSON.stringify(calls(["a", "pay", object]));
      const { runs } = await readRuns(
        `[{"role":"user","content":${value}},${results.flatMap((one) => [call, one])},${call}]`,
      );
      expect([...replayRun(setting, runs[0]!)].filter(({ type }) => type === "call")).toHaveLength(3);
      expect(canonical(toAtif(runs[0]!))).toContain("pay");
    },
  );

  it("gives steps or a refusal, whatever stands in a field", async () => {
    const shapes = (x: unknown) => [
      [{ role: "assistant", content: x, tool_calls: [x] }],
      [{ type: "mcp_call", name: x, arguments: x, output: x }],
      { type: "user", message: { content: [x, { type: "tool_result", content: x }] }, timestamp: x },
      { type: "response_item", payload: x },
      [
        { type: "shell_call", action: { commands: x } },
        { type: "apply_patch_call", operation: x },
      ],
      {
        sessionId: x,
        projectHash: x,
        messages: [x, { type: "gemini", content: x, toolCalls: [{ args: x, result: x }] }],
      },
      {
        history: [
          { role: "user", parts: x },
          { role: "model", parts: [{ functionCall: x }] },
        ],
        toolCall: x,
      },
      ["session.start", "user.message", "assistant.message", "tool.execution_start"].map((type) => ({
        type,
        data: { context: x, content: x, arguments: x, toolRequests: [x] },
      })),
      { eval: { task: "t" }, samples: [x, { messages: [{ role: "assistant", content: x }], events: [x] }] },
      { schema_version: "ATIF-v1.8", steps: [{ source: "agent", message: x, observation: { results: [x] } }] },
      { resourceSpans: [{ scopeSpans: [{ spans: [{ attributes: [{ key: "gen_ai.input.messages", value: x }] }] }] }] },
    ];
    const property = fc.asyncProperty(fc.jsonValue(), async (value) => {
      for (const shape of shapes(value))
        await readRuns(shape).then(canonical, (error) => expect(isRefusal(error), String(error)).toBe(true));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe.skipIf(!hasShared)("public transcripts", () => {
  it("each has all its calls, and is the same after export to ATIF", async () => {
    const read = (file: string) => readFileSync(sharedPath("data/transcripts", file));
    const expected = Object.entries<{ toolCalls: number }>(JSON.parse(String(read("expected.json"))));
    expect(expected).toHaveLength(27);
    for (const [file, { toolCalls }] of expected) {
      const { runs } = await readRuns(read(file));
      expect(runs[0]?.format, file).toBe(file.split("/")[0]);
      expect(
        runs.flatMap(({ steps }) => steps.filter(({ type }) => type === "call")),
        file,
      ).toHaveLength(toolCalls);
      const again = await readRuns(jsonLines(...runs.map(toAtif)));
      expect(again.runs, file).toEqual(runs.map(({ callIds, isFork, ...one }) => ({ ...one, format: "atif" })));
    }
  });
});
