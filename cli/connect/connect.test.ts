import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { invite } from "@/lib/client/signing";
import { countersign, TEST_PATH } from "@/test/command-line";
import { startDeployment, type Deployment } from "@/test/deployment";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository, sh } from "@/test/workspace";
import { CLIENT_NAMES, GRACE_SECONDS } from "../hook/clients";
import type { Check } from "./checks";
import { checkVersion } from "./client-version";
import { commandOf, withHooks, withoutHooks } from "./entries";
import { whyNotTrusted } from "./folder-trust";

let deployment: Deployment;
const env = { HOME: "", COUNTERSIGN_HOME: "", COUNTERSIGN_PASSPHRASE: "a long phrase" };

beforeAll(async () => {
  deployment = await startDeployment();
  await deployment.owner.apply(
    "pack: desk\ntools: { Bash: { kind: read } }\nroles: { clerk: { tools: [Bash] }, temp: { tools: [Bash] } }",
  );
  Object.assign(env, { HOME: scratchFolder(), COUNTERSIGN_HOME: `${scratchFolder()}/it's a $HOME` });
  const { code } = await invite(deployment.owner, { as: "owner" });
  await countersign(["login", "--url", deployment.url, "--name", "Operator", `--code=${code}`], {
    ...env,
    COUNTERSIGN_PASSPHRASE: "",
  });
});
afterAll(() => deployment.close());

const run = (cwd: string, words: string) => countersign([...words.split(" "), "--json"], env, { cwd });
const read = (path: string) => readFileSync(path, "utf8");
const isRevoked = async (id: string) =>
  (await deployment.owner.client.call("listAgents")).agents.find((agent) => agent.id === id)?.revoked;

it("connects, checks and disconnects, keeping what was there", async () => {
  const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "lint" }] };
  const before = `${JSON.stringify({ model: "m", hooks: { PreToolUse: [theirs], Notification: [] } }, null, 4)}\n`;
  const cwd = scratchFolder({ ".claude/settings.local.json": before });
  const { json: first, stderr } = await run(cwd, "connect claude-code --role clerk");
  const connected = read(first.settings);
  expect(JSON.parse(connected).hooks.PreToolUse).toMatchObject([theirs, { hooks: [{ onFailure: "block" }] }]);
  expect(connected).not.toContain("csk_");
  expect(statSync(first.keyFile).mode & 0o777).toBe(0o600);
  expect(stderr).toContain("now has a passphrase");

  expect((await run(cwd, "connect claude-code")).json.id).toBe(first.id);
  expect(read(first.settings)).toBe(connected);
  const doctor = await run(cwd, "doctor");
  expect(doctor.json.checks).toMatchObject([
    { name: "claude-code settings", status: "ok" },
    { name: "claude-code key", status: "ok" },
    { name: "claude-code hook", status: "ok", message: expect.stringContaining("result recorded") },
    { name: "claude-code version", status: "ok" },
    { name: "sandbox" },
    { name: "signing key", status: "warning" },
  ]);
  expect(doctor.code).toBe(0);

  const second = (await run(cwd, "connect claude-code --role temp")).json;
  expect([await isRevoked(first.id), await isRevoked(second.id)]).toEqual([true, false]);
  expect((await run(cwd, "disconnect claude-code")).code).toBe(0);
  expect([read(first.settings), existsSync(first.keyFile), await isRevoked(second.id)]).toEqual([before, false, true]);
});

it("finds a changed hook and a revoked key, and removes a file of its own making", async () => {
  const cwd = scratchFolder();
  const { settings, id } = (await run(cwd, "connect cursor --role clerk --user")).json;
  expect(settings).toBe(`${env.HOME}/.cursor/hooks.json`);
  writeFileSync(settings, read(settings).replaceAll('"failClosed": true', '"failClosed": false'));
  await deployment.owner.client.call("revokeAgent", { id });
  const { code, json } = await run(cwd, "doctor");
  expect([code, json.checks[0].status, json.checks[1].status]).toEqual([1, "failed", "failed"]);
  expect((await run(cwd, "disconnect cursor --user")).code).toBe(0);
  expect(existsSync(settings)).toBe(false);
});

it("changes nothing for an unreadable file or an unknown role", async () => {
  const text = '{ // mine\n "theme": dark }';
  const cwd = scratchFolder({ ".gemini/settings.json": text });
  const before = await deployment.owner.client.call("listAgents");
  expect(await run(cwd, "connect gemini")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("JSON at line 2"),
  });
  expect(await run(cwd, "connect codex --role clark")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("clerk"),
  });
  expect([read(`${cwd}/.gemini/settings.json`), existsSync(`${cwd}/.codex`)]).toEqual([text, false]);
  expect(await deployment.owner.client.call("listAgents")).toEqual(before);
});

it.each([
  ["a byte order mark and CRLF", '\uFEFF{\r\n\t"theme": "dark"\r\n}\r\n', '{\r\n\t"theme": "dark"\r\n}\r\n'],
  ["nothing", "\n", "{}\n"],
])("merges into a file with %s", async (_, before, after) => {
  const cwd = scratchFolder({ ".gemini/settings.json": before });
  const { settings } = (await run(cwd, "connect gemini --role clerk")).json;
  expect(JSON.parse(read(settings)).hooks.BeforeTool).toHaveLength(1);
  await run(cwd, "disconnect gemini");
  expect(read(settings)).toBe(after);
});

it("keeps comments and trailing commas, and says that a client may not take them", async () => {
  const before = '// Mine\n{\n  "model": "m", // the quick one\n}\n';
  const cwd = scratchFolder({ ".claude/settings.local.json": before });
  const { settings, warnings } = (await run(cwd, "connect claude-code --role clerk")).json;
  expect(read(settings)).toContain('"model": "m", // the quick one\n  "hooks": {\n');
  expect(warnings[0]).toContain("has comments. claude-code may skip");
  const { checks } = (await run(cwd, "doctor")).json;
  expect(checks.slice(0, 2)).toMatchObject([{ status: "ok" }, { status: "failed", message: warnings[0] }]);
  await run(cwd, "disconnect claude-code");
  expect(read(settings)).toBe(before);
});

it("says when the client would not run the hook", async () => {
  const cwd = scratchFolder({ ".gemini/settings.json": '{ "hooksConfig": { "disabled": ["countersign"] } }' });
  expect((await run(cwd, "connect gemini --role clerk")).stderr).toContain("switches the hook off");
  const moved = await countersign(["connect", "codex", "--user"], { ...env, CODEX_HOME: cwd }, { cwd });
  expect(moved).toMatchObject({ code: 2, stderr: expect.stringContaining("CODEX_HOME is set") });
});

it("keeps the settings out of git while they hold the hook, and warns if they are tracked", async () => {
  const cwd = scratchRepository({ ".gemini/settings.json": "{}\n" });
  const { settings, warnings } = (await run(cwd, "connect cursor --role clerk")).json;
  expect([sh(cwd, "git status --porcelain"), warnings.join()]).toEqual(["", expect.not.stringContaining("commit")]);
  await run(cwd, "disconnect cursor");
  sh(cwd, `mkdir .cursor && echo {} > ${settings}`);
  expect(sh(cwd, "git status --porcelain")).toBe("?? .cursor/\n");
  for (const client of ["gemini", "copilot"])
    expect((await run(cwd, `connect ${client} --role clerk`)).stderr).toContain("Do not commit");
});

it("says when the client is so old that calls can pass the hook", async () => {
  const old = { ...env, CLIENT_VERSION: "2.1.294 (Claude Code)" };
  const { stderr } = await countersign(["connect", "claude-code", "--role", "clerk"], old, { cwd: scratchFolder() });
  expect(stderr).toContain("claude-code is too old. It is 2.1.294.");
});

const launch = { program: ["/no/such/node", "countersign-hook.cjs"], wait: 100 };

it.each(CLIENT_NAMES)("gives %s a timeout beyond the hook's own deadline", (client) => {
  const place = { client, settings: "settings.json", keyFile: "key.json" };
  const settings = withHooks({ theme: "dark" }, place, launch);
  const field = client === "copilot" ? "timeoutSec" : "timeout";
  const timeouts = [...JSON.stringify(settings).matchAll(new RegExp(`"${field}":(\\d+)`, "g"))];
  expect(timeouts).toHaveLength(Object.keys(settings.hooks ?? {}).length);
  for (const [, timeout] of timeouts) {
    expect(Number(timeout) / (client === "gemini" ? 1000 : 1)).toBeGreaterThan(launch.wait + GRACE_SECONDS);
  }
  expect(withHooks(settings, place, launch)).toEqual(settings);
  expect(withoutHooks(settings)).not.toHaveProperty("hooks");
});

it("writes a command that denies even when Node is gone", async () => {
  const command = commandOf({ client: "codex", settings: "", keyFile: "key.json" }, launch);
  expect((await once(spawn(command, { shell: true, stdio: "ignore" }), "close"))[0]).toBe(2);
});

it("fails Copilot in a folder that it does not trust, under a switch in its other settings, or too old", async () => {
  const [cwd, COPILOT_HOME] = [scratchFolder({ ".github/copilot/settings.json": "{}" }), scratchFolder()];
  const doctor = async (more = {}) => {
    const { json } = await countersign(["doctor", "--json"], { ...env, COPILOT_HOME, ...more }, { cwd });
    return json.checks.flatMap((check: Check) => (check.status === "failed" ? check.message : []));
  };
  expect((await run(cwd, "connect copilot --role clerk")).stderr).toContain("does not trust this folder");
  expect(await doctor()).toEqual([expect.stringContaining("does not trust this folder")]);
  writeFileSync(`${COPILOT_HOME}/config.json`, `// Managed.\n${JSON.stringify({ trustedFolders: [cwd] })}`);
  expect(await doctor({ CLIENT_VERSION: "Copilot CLI 1.0.9." })).toEqual([expect.stringContaining("It is 1.0.9.")]);
  writeFileSync(`${cwd}/.github/copilot/settings.json`, '{ /* Quiet. */ "disableAllHooks": true }');
  expect(await doctor()).toEqual([expect.stringContaining("disableAllHooks")]);
});

it.each([
  ["2.1.294 (Claude Code)", "failed"],
  ["2.1.295 (Claude Code)", "ok"],
  ["2.10.0 (Claude Code)", "ok"],
  ["unknown", "warning"],
])("takes Claude Code %s as %s", async (version, status) => {
  vi.stubEnv("PATH", TEST_PATH).stubEnv("CLIENT_VERSION", version);
  expect((await checkVersion("claude-code").finally(vi.unstubAllEnvs)).status).toBe(status);
});

it.each([
  [{}, false],
  [{ "": "TRUST_FOLDER" }, true],
  [{ "/a": "TRUST_PARENT" }, true],
  [{ "/..": "TRUST_FOLDER", "/../.": "DO_NOT_TRUST" }, false],
])("reads Gemini CLI's trusted folders: %j", async (levels, isTrusted) => {
  const listed = Object.fromEntries(Object.entries(levels).map(([path, level]) => [process.cwd() + path, level]));
  vi.stubEnv("GEMINI_CLI_HOME", scratchFolder({ ".gemini/trustedFolders.json": JSON.stringify(listed) }));
  const why = await whyNotTrusted({ client: "gemini", settings: "", keyFile: "" }).finally(vi.unstubAllEnvs);
  expect(why === undefined).toBe(isTrusted);
});
