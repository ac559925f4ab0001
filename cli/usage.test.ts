import { describe, expect, it } from "vitest";
import { version } from "@/package.json";
import { countersign } from "@/test/command-line";
import { freePort } from "@/test/free-port";
import { scratchFolder } from "@/test/scratch-folder";

const folder = scratchFolder({
  "wide.yaml": Buffer.from("\uFEFFpack: a", "utf16le"),
  "huge.yaml": "#".repeat(2 ** 20 + 1),
});
const run = (line: string, env = {}) =>
  countersign(line.split(" "), { COUNTERSIGN_HOME: folder, ...env }, { cwd: folder });

describe.concurrent("with no server", () => {
  it.each([
    ["--json", "Name a command"],
    ["aprove --json", "Did you mean approve"],
    ["help aprove --json", "Unknown command 'aprove'"],
    ["waive lst --json", `Unknown command 'lst'.\nSee "countersign waive --help".`],
    ["key create --json", `Required option '--role <role>' not specified.\nSee "countersign key create --help".`],
    ["cases --status hold --json", "held, allowed, denied"],
    ["waive revoke a/b --json", "Give an id"],
    ["invite --as king --json", "approver, auditor, security, owner"],
    ["halt --all --role a --reason b --json", "exactly one"],
    ["reject case_1 --json", "--reason"],
    ["serve --port http --json", "0 to 65535"],
    ["login --url localhost:3000 --code a --name b --json", "starts with http"],
    ["export --out a --case b --run c --json", "cannot be used with"],
    ["export --out . --json", "not a file"],
    ["apply filesytem --json", "filesystem"],
    ["apply wide.yaml --json", "Save it as UTF-8"],
    ["apply huge.yaml --json", "over the limit"],
    ["verify missing.jsonl --json", "no such file"],
    ["verify . --json", "directory"],
    ["verify huge.yaml --key abc --json", "NAME+ID+KEY"],
    ["mcp --json -- server", "COUNTERSIGN_URL"],
  ])("%s is bad usage", async (line, cause) => {
    const { code, json } = await run(line);
    expect({ code, json }).toEqual({
      code: 2,
      json: { error: { code: "bad_usage", message: expect.stringContaining(cause) } },
    });
  });

  it("prints help", async () => {
    expect(await run("key create --help")).toMatchObject({ code: 0, stdout: expect.stringContaining("--untrusted") });
  });

  it("lists every command under a subject, and no flags of its parent under a subcommand", async () => {
    const { stdout } = await run("--help");
    expect(stdout).toMatch(/^Approve and stop:\n {2}inbox /m);
    expect(stdout).not.toMatch(/^Commands:/m);
    expect((await run("waive list --help")).stdout.match(/--[a-z]+/g)).toEqual(["--help", "--json"]);
  });

  it("prints its version", async () => {
    expect(await run("--version")).toMatchObject({ code: 0, stdout: `${version}\n` });
  });

  it("says what to check when the server cannot be reached", async () => {
    const { code, stderr } = await run(`login --url http://127.0.0.1:${await freePort()} --code a --name b`);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/be reached.*"countersign serve"/) });
  });

  it("asks for a login, in one line", async () => {
    const { code, stdout, stderr } = await run("inbox");
    expect({ code, stdout, stderr }).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/^.*countersign login.*\n$/),
    });
  });

  it("names an upstream that does not start", async () => {
    const env = { COUNTERSIGN_URL: `http://127.0.0.1:${await freePort()}`, COUNTERSIGN_KEY: "csk_1" };
    const { code, stderr } = await run("mcp -- no-such-server", env);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('"no-such-server" did not start') });
  });
});
