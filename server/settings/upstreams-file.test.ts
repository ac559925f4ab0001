import { expect, it } from "vitest";
import { scratchFolder } from "@/test/scratch-folder";
import { concealer, secretsIn } from "./upstream-secrets";
import { readUpstreams } from "./upstreams-file";

const SECRET = "Hunter2-Hunter2";
const data = scratchFolder();
const fileWith = (content: string | Uint8Array) => `${scratchFolder({ "up.json": content, "work/a": "" })}/up.json`;
const read = (file: string) =>
  readUpstreams({ COUNTERSIGN_UPSTREAMS: file, TOKEN: SECRET, BROKEN: `${SECRET}\n\0` }, data);
const json = (entry: object, name = "one") => JSON.stringify({ mcpServers: { [name]: entry } }, null, "\t");

it("reads a file however it was saved", async () => {
  const text = json({ command: "run", args: ["${MODE:-fast}"], env: { KEY: "${TOKEN}" }, workspace: "work" });
  const saved = [text, `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n\r\n`];
  for (const file of saved.map(fileWith)) {
    expect(await read(file)).toMatchObject([
      {
        name: "one",
        reach: { args: ["fast"], env: { KEY: SECRET } },
        workspace: { cwd: file.replace("up.json", "work") },
      },
    ]);
  }
});

it.each([
  [`{"mcpServers": {\n"one": {"command": "${SECRET}" "args": []}}}`, "Line 2"],
  [`{"mcpServers": {"one": {"command": "a"},\n"one": {"command": "b"}}}`, "Line 2 repeats a name"],
  [`{"mcpServers": {"one": {"command": "a", "env": {\n// Ours\n"KEY": "${SECRET}"}}}}`, "Line 2 is not plain JSON"],
  ['{"mcpServers": {"one": {"command": "a", "args": [\n// Keep this\n"--read-only"]}}}', "Line 2 is not plain JSON"],
  [Buffer.from(json({ command: "é" }), "latin1"), "utf-8"],
  ["", "expected object"],
  ['{"servers": {}}', "mcpServers"],
  [json({}), 'upstream "one": It needs a command or a url'],
  [json({ command: "a", role: ["x"] }), '"role"'],
  [json({ command: "a" }, "a b"), "use letters"],
  [json({ command: "a", env: { KEY: "${MISSING}" } }), "The variable MISSING is not set"],
  [json({ command: "a", workspace: "nowhere" }), "nowhere is not a folder"],
  [json({ command: "a", workspace: "." }), "up.json, which agents must not read"],
  [json({ command: "a", workspace: data }), "which agents must not read"],
  [json({ url: "ftp://${TOKEN}" }), "http or https"],
  [json({ url: "http://me:${TOKEN}@localhost" }), "Authorization header"],
  [json({ url: "http://localhost", headers: { A: "${BROKEN}" } }), "HTTP does not allow"],
])("names the file and the cause, and no credential: %#", async (content, cause) => {
  const file = fileWith(content);
  const message = await read(file).then(String, String);
  expect(message).toContain(file);
  expect(message).toContain(cause);
  expect(message).not.toContain(SECRET);
});

it("conceals credentials in keys and texts, and leaves plain settings alone", () => {
  const settings = {
    DB: "postgres://app:p4ss-word@db",
    A: 'Bearer a"b c/d-efgh',
    PASSWORD: "swordfish",
    MODE: "production",
    DIR: data,
  };
  const conceal = concealer(secretsIn(Object.entries(settings)));
  expect(
    conceal({ swordfish: ["p4ss-word", 'a\\"b c/d-efgh', "a%22b%20c%2Fd-efgh", "production", data, 1, null] }),
  ).toEqual({
    "[credential]": ["[credential]", "[credential]", "[credential]", "production", data, 1, null],
  });
});

it("conceals a short credential where it stands as a word, and no short setting", () => {
  const settings = { DB_PASSWORD: "tiger7", DB: "mysql://app:p%40ss@db", MAX_TOKENS: "4096", USE_KEY: "true" };
  const conceal = concealer(secretsIn(Object.entries(settings)));
  expect(conceal(["DB_PASSWORD=tiger7", "a\\ntiger7", "bad password p@ss", "tiger77 4096 true"])).toEqual([
    "DB_PASSWORD=[credential]",
    "a\\n[credential]",
    "bad password [credential]",
    "tiger77 4096 true",
  ]);
});

it.each([
  [{ command: "run", args: ["postgres://app:tiger7@db/shop"] }, "tiger7"],
  [{ command: "run", args: ["--db=mysql://app:p%40ssword@db"] }, "p@ssword"],
  [{ command: "run", args: ["--api-key", SECRET] }, SECRET],
  [{ command: "run", args: ["--password=tiger7"] }, "tiger7"],
  [{ command: "run", args: ["-e", `SHOP_TOKEN=${SECRET}`] }, SECRET],
  [{ command: "run", args: ["--header", `Authorization: Bearer ${SECRET}`] }, SECRET],
  [{ command: "run", args: [`https://shop.example/mcp?key=${SECRET}`] }, SECRET],
  [{ command: "run", args: [`ghp_${"aB3dE6gH9jK2".repeat(3)}`] }, `ghp_${"aB3dE6gH9jK2".repeat(3)}`],
  [{ url: "https://shop.example/s/Zk4qW9xTb2LmP7vRc8/mcp" }, "Zk4qW9xTb2LmP7vRc8"],
])("knows a credential that is written out in %j", async (entry, secret) => {
  const [upstream] = await read(fileWith(json(entry)));
  expect(concealer(upstream.secrets)(`Refused ${secret}.`)).toBe("Refused [credential].");
});

it.each([
  {
    command: "run",
    args: ["-y", "@shop/server-files@2.1.0", data, "--no-password", "--port", "5432", "--db=shop_2026"],
  },
  { url: "https://shop.example/api/v2/2026-07-28/internationalisation/mcp" },
])("takes nothing else there for one: %j", async (entry) => {
  expect(await read(fileWith(json(entry)))).toMatchObject([{ secrets: [] }]);
});
