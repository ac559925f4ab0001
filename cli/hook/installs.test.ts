import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { installsInCommand } from "@/lib/analysis/command/reading";
import { createAgentKey } from "@/lib/client/signing";
import { countersign } from "@/test/command-line";
import { startDeployment, type Deployment } from "@/test/deployment";
import { DIALECTS } from "@/test/hook-dialects";
import { packument, pypiRelease, startRegistry, status } from "@/test/registry-server";
import { scratchFolder } from "@/test/scratch-folder";
import { sh } from "@/test/workspace";
import { lookUpReleases } from "./registries/releases";

// No command here is run. Every home is a scratch folder, and no real package manager is on the path.

const AUDIT = "/-/npm/v1/security/advisories/bulk";
const registry = await startRegistry({
  "/old": packument("old"),
  "/young": packument("young", { "1.0.0": 1 }),
  "/flawed": packument("flawed"),
  [AUDIT]: { flawed: [{ id: 7 }] },
  "/team/@team%2Fold": packument("@team/old"),
  "/team/old": packument("old"),
  "/broken/old": packument("old"),
  [`/broken${AUDIT}`]: status(503),
  "/undated/old": { ...packument("old"), time: {} },
  "/pypi/old/json": { ...pypiRelease("old", "1.0", 100), vulnerabilities: [{ id: "A-1", withdrawn: "2024" }] },
  "/pypi/flawed/json": { ...pypiRelease("flawed", "1.0", 100), vulnerabilities: [{ id: "A-2", withdrawn: null }] },
});
const other = await startRegistry({ "/old": packument("old") });
const [URL, INDEX] = [registry.url, `${registry.url}/simple/`];
const NPMRC = { ".npmrc": `registry=${URL}/\n` };

beforeEach(() => registry.authorizations.clear());
afterAll(() => {
  registry.close();
  other.close();
  expect(other.asked).toEqual([]);
});

/** A folder with a program that only prints. */
function printing(name: string, text: string) {
  const folder = scratchFolder({ [name]: `#!/bin/sh\necho '${text}'\n` });
  chmodSync(`${folder}/${name}`, 0o755);
  return folder;
}

function lookUp(command: string, home = {}, env = {}, project = {}, cwd = scratchFolder(project)) {
  const wanted = installsInCommand(command, cwd, [], { exists: () => false, written: () => undefined });
  return lookUpReleases({ ...wanted, written: [] }, [cwd], { HOME: scratchFolder(home), PATH: "", ...env } as never);
}

describe("where this machine's package manager points", () => {
  it.each([
    ["npm i old", NPMRC, {}],
    ["npx old", { ".npmrc": `registry=${other.url}` }, { NPM_CONFIG_REGISTRY: URL }],
    ["npm i old", { ".npmrc": 'registry = "${MIRROR}" ; ours' }, { MIRROR: URL }],
    ["npm i old", {}, { PATH: printing("npm", JSON.stringify({ registry: URL })) }],
    ["pnpm add old", NPMRC, {}],
    ["pnpm add old", { ".config/pnpm/rc": `registry=${URL}` }, {}],
    ["yarn add old", { ".yarnrc": `registry "${URL}"` }, {}],
    ["yarn add old", { ".yarnrc.yml": `npmRegistryServer: "${URL}"` }, {}],
    ["bun add old", { ".bunfig.toml": `[install]\nregistry = "${URL}"` }, {}],
    ["pip3 install old", {}, { PIP_CONFIG_FILE: "/dev/null", PIP_INDEX_URL: INDEX }],
    ["python -m pip install old", { ".config/pip/pip.conf": `[install]\nindex_url = ${INDEX}` }, {}],
    ["uv add old", {}, { UV_DEFAULT_INDEX: INDEX }],
    ["uvx old", { ".config/uv/uv.toml": `index = [{ url = "${INDEX}", default = true }] # ours` }, {}],
    ["uvx old", { ".config/uv/uv.toml": `[[index]]\nurl = "${INDEX}"\ndefault = true` }, {}],
    ["poetry add old", {}, { PATH: printing("python3", `Python Package Index (default ${INDEX}). This`) }],
  ])("is asked for %s with %j", async (command, home, env) => {
    const found = Object.values(await lookUp(command, home, env));
    expect(found).toEqual([{ version: expect.any(String), published: expect.any(String), advisories: [] }]);
  });

  it("follows a scope, and signs in only where the credential is for", async () => {
    const npmrc = `registry=${URL}\n@team:registry=${URL}/team/\n${URL.slice(5)}/team/:_authToken=\${TOKEN}`;
    await lookUp("npm i old", { ".npmrc": npmrc }, { TOKEN: "made-up" });
    expect([...registry.authorizations]).toEqual([undefined]);
    const found = await lookUp("npm i @team/old", { ".npmrc": npmrc }, { TOKEN: "made-up" });
    expect([Object.keys(found), [...registry.authorizations]]).toEqual([
      ["npm:@team/old"],
      [undefined, "Bearer made-up"],
    ]);
  });

  it("reports advisories, and leaves out what has no date or no answer", async () => {
    expect(await lookUp("uv add flawed", {}, { UV_INDEX_URL: INDEX })).toMatchObject({
      "pypi:flawed": { advisories: ["A-2"] },
    });
    for (const path of ["broken", "undated", "missing"])
      expect(await lookUp("npm i old", { ".npmrc": `registry=${URL}/${path}` })).toEqual({});
  });

  it.each([
    ["npm i old", { ".npmrc": `registry=${other.url}` }],
    ["cd web && npm i old", { ".npmrc": `"registry"=${other.url}`, "web/package.json": "{}" }],
    ["npm i old", { ".npmrc": "userconfig=./mine" }],
    ["yarn add old", { ".yarnrc.yml": `npmRegistryServer: ${other.url}` }],
    ["bun add old", { "bunfig.toml": `[install]\nregistry = "${other.url}"` }],
    ["pip install old", { "env/pip.conf": `[global]\nindex-url = ${other.url}` }],
    ["uv add old", { "pyproject.toml": `[[tool.uv.index]]\nurl = "${other.url}"` }],
    ["uv add old", { "pyproject.toml": `[tool.uv.sources]\nold = { git = "${other.url}" }` }],
    ["docker run node npm i old", {}],
    ["pdm add old", {}],
  ])("is not where %s installs from, in a project with %j", async (command, project) => {
    const env = { PIP_CONFIG_FILE: "/dev/null", PIP_INDEX_URL: INDEX, UV_INDEX_URL: INDEX };
    expect(await lookUp(command, NPMRC, env, project)).toEqual({});
  });

  it("is not known with several indexes, or from what lies in the workspace", async () => {
    const cwd = printing("npm", JSON.stringify({ registry: other.url }));
    writeFileSync(`${cwd}/mine`, `registry=${other.url}`);
    expect(await lookUp("npm i old", {}, { PATH: cwd }, {}, cwd)).toEqual({});
    expect(await lookUp("npm i old", {}, { npm_config_userconfig: `${cwd}/mine` }, {}, cwd)).toEqual({});
    expect(await lookUp("pip install old", {}, { PIP_INDEX_URL: INDEX, PIP_EXTRA_INDEX_URL: other.url })).toEqual({});
  });
});

describe("through the hook, on a server with no settings", () => {
  const PATH = scratchFolder();
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), `${PATH}/git`);
  let deployment: Deployment;
  beforeAll(async () => void (deployment = await startDeployment()));
  afterAll(() => deployment.close());

  async function session(npmrc: string, untrusted = false) {
    const { key } = await createAgentKey(deployment.owner, { role: "coding", untrusted });
    const scene = { session: randomUUID(), cwd: scratchFolder({ "package.json": "{}" }) };
    const HOME = scratchFolder({ ".npmrc": npmrc });
    const env = { HOME, PATH, COUNTERSIGN_LOOK_UP: "", COUNTERSIGN_URL: deployment.url, COUNTERSIGN_KEY: key };
    const send = async (input: unknown) =>
      (await countersign(["hook", "claude-code", "--wait", "0"], env, { input: JSON.stringify(input) })).stdout;
    const call = (tool: string, args: object) => send(DIALECTS["claude-code"].call(scene, tool, args));
    const say = (prompt: string) =>
      send({ hook_event_name: "UserPromptSubmit", session_id: scene.session, cwd: scene.cwd, prompt });
    return { cwd: scene.cwd, call, say, run: (command: string) => call("Bash", { command }) };
  }
  const { allowed } = DIALECTS["claude-code"];

  it("passes an old release, holds the others, and records no credential", async () => {
    const { run } = await session(`registry=http://ada:made-up-word@${URL.slice(7)}`);
    expect(await run("npm install old")).toBe(allowed);
    const held = await run("npm install young flawed missing");
    expect(held).toMatch(/less than 14 days.*advisories: 7.*missing is unvetted/);
    expect([...registry.authorizations]).toEqual([`Basic ${btoa("ada:made-up-word")}`]);
    const { evidence } = await deployment.owner.file(/case_\w+/.exec(held)?.[0] ?? "");
    expect(JSON.stringify(evidence)).not.toMatch(
      new RegExp(`made-up-word|${btoa("ada:made-up-word")}|${URL.slice(7)}`),
    );
    expect(await run(`echo registry=${other.url} > .npmrc && npm install old`)).toMatch(/another registry/);
    expect(await run("npm install old --userconfig mine")).toMatch(/other settings/);
  });

  it.each(["package.json", "web/package.json"])("looks up what the run added to %s", async (file) => {
    const { cwd, call, run } = await session(`registry=${URL}`);
    sh(cwd, "git init -q; mkdir web; echo {} > web/package.json; git add web");
    const [file_path, content] = [`${cwd}/${file}`, '{ "dependencies": { "old": "^1.0.0", "young": "1" } }'];
    expect(await call("Edit", { file_path, old_string: "{}", new_string: content })).toBe(allowed);
    writeFileSync(file_path, content);
    const held = await run("npm install");
    expect(held).toMatch(/young \(version 1.0.0\) was published/);
    expect(held).not.toMatch(/unvetted/);
  });

  it("passes only what the operator named where a mirror offers no advisories", async () => {
    const { run, say } = await session(`registry=${URL}/team`);
    expect(await run("npm install old")).toMatch(/offers no advisories/);
    await say("Install old, please.");
    expect(await run("npm install -D old")).toBe(allowed);
  });

  it("believes no look-up of an untrusted key", async () => {
    const { run } = await session(`registry=${URL}`, true);
    expect(await run("npm install old")).toMatch(/old is unvetted/);
  });
});
