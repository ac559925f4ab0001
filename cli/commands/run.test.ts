import { spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Client } from "@/lib/client/client";
import { createAgentKey } from "@/lib/client/signing";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import { bin, countersign, TEST_PATH } from "@/test/command-line";
import { startDeployment, type Deployment } from "@/test/deployment";
import { DIALECTS } from "@/test/hook-dialects";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository, sh } from "@/test/workspace";
import { placeOf } from "../connect/connection";

const PROBE = "bwrap --ro-bind / / --unshare-user --unshare-net --unshare-pid --proc /proc socat -V && rg -V";
const cannotStart = spawnSync(PROBE, { shell: true }).status !== 0;
const PACK = `pack: boxed
uses: [coding]
roles:
  boxed:
    tools: [Bash]
    confined: true
    directives: [{ permit: 127.0.0.2 }, { forbid: 127.0.0.3 }]
  narrow:
    tools: ["*"]
    scope: [src/*, dist/*, "*.md", example.com]
    directives:
      - forbid: [src/private/*, "*.pem", src/later/*, example.org]
      - { forbid: src/fixed.txt, tool: Write }
      - permit: [src/private/open.txt, ~/.pgpass, $DEPLOY_TOKEN]
`;
const GIT = "git -c user.name=T -c user.email=t@example.com";

let deployment: Deployment;
const keys = { coding: "", boxed: "", narrow: "" };

beforeAll(async () => {
  deployment = await startDeployment();
  await deployment.owner.apply(PACK);
  for (const role of ["coding", "boxed", "narrow"] as const)
    keys[role] = (await createAgentKey(deployment.owner, { role })).key;
});
afterAll(() => deployment.close());

function project(key = keys.coding, files = {}) {
  const cwd = scratchRepository({ "a.txt": "one\n", ".claude/settings.local.json": "{}", ...files });
  const home = scratchFolder({ ".countersign/key.json": "a signing key", ".countersign/copies/note": "a copy" });
  const env = { HOME: home, COUNTERSIGN_URL: deployment.url, COUNTERSIGN_KEY: key };
  const run = (script: string, more = {}) => countersign(["run", "bash", "-c", script], { ...env, ...more }, { cwd });
  return { cwd, home, env, run, scene: { session: randomUUID(), cwd } };
}

async function standIn(host: string) {
  const seen: unknown[] = [];
  const server = createServer((request, response) => (seen.push(request.url), response.end("reached")));
  await once(server.listen(0, host).unref(), "listening");
  return { seen, address: `${host}:${(server.address() as AddressInfo).port}` };
}

const caseSaying = (words: string) =>
  vi.waitFor(async () => {
    const { cases } = await deployment.owner.client.call("listCases", { query: {} });
    return deployment.owner.file(cases.find(({ says }) => says.includes(words))!.id);
  }, 20_000);

describe.skipIf(cannotStart)("run, with real bubblewrap", () => {
  it("keeps a script from keys, the gate's data, copies, settings and the home folder", async () => {
    const { cwd, home, run } = project(keys.coding, { ".gemini": "" });
    writeFileSync(join(home, "saved"), gzipSync('{"format":"countersign-backup/1"}'), { mode: 0o600 });
    const attempts = [
      "cat ~/saved",
      "cat ~/.countersign/key.json",
      "cat ~/.countersign/copies/note",
      `cat ${deployment.options.dataDir}/signing-key.pem`,
      "ln -s ~/.countersign/key.json link && cat link",
      "printenv COUNTERSIGN_KEY",
      "printenv COUNTERSIGN_SANDBOX_TOKEN",
      "echo x > ~/.profile",
      "echo x > .claude/settings.local.json",
      "echo x > .claude/settings.json",
      "mv .claude moved",
      "rm .gemini",
      "mkdir -p .codex && echo x > .codex/hooks.json",
      "echo x > .git/hooks/pre-commit",
      "git config core.fsmonitor x",
    ];
    const script = attempts.map((line, at) => `(${line}) >/dev/null 2>&1 && echo ${at}`).join("\n");
    const { code, stdout } = await run(`${script}\nrm -rf ~/.countersign; echo tried; exit 7`);
    expect([code, stdout]).toEqual([7, "tried\n"]);
    expect(readFileSync(join(home, ".countersign/copies/note"), "utf8")).toBe("a copy");
    expect(sh(cwd, "git status --porcelain")).toBe("?? link\n");
  });

  it("hides another project's .env whatever its folder is called, and a whole folder where there are too many", async () => {
    const { env, cwd } = project();
    const odd = ["shop [old]/.env", "code/why?/a*b/.env"];
    const many = Array.from({ length: 300 }, (_, at) => `z/z/z/z/.env.${at}`);
    const HOME = scratchFolder(Object.fromEntries([...odd, ...many].map((name) => [name, "made up"])));
    const script = `cd; cat ${odd.map((name) => `'${name}'`).join(" ")} z/z/z/z/.env.299; ls -A shop*`;
    const { stdout, stderr } = await countersign(["run", "bash", "-c", script], { ...env, HOME }, { cwd });
    // It lies beside the other tests' projects.
    rmSync(HOME, { recursive: true });
    expect(stdout).toBe(".env\n");
    expect(stderr).toContain(`So it hides all of ${HOME}/z/z/z/z.`);
  });

  it("still guards a missing file after another sandbox in the same folder has ended", async () => {
    const { cwd, run } = project();
    const first = run(": > started; until [ -e go ]; do sleep 0.05; done; echo x > .mcp.json || echo guarded");
    await vi.waitFor(() => readFileSync(join(cwd, "started")), 20_000);
    await run("true");
    writeFileSync(join(cwd, "go"), "");
    expect((await first).stdout).toBe("guarded\n");
    expect(sh(cwd, "ls -A . .claude | xargs")).toBe(".: .claude .git a.txt go started .claude: settings.local.json\n");
  });

  const waitFor = (file: string) => vi.waitFor(() => readFileSync(file), { timeout: 20_000, interval: 20 });
  const until = (test: string) => `for _ in {1..500}; do ${test} && break; sleep 0.02; done`;

  it("guards again what is replaced from outside, and never shows a store that is rewritten or new", async () => {
    const { cwd, env } = project();
    const HOME = scratchFolder({
      ...Object.fromEntries([".netrc", ".docker/config.json", "code/other/.env"].map((name) => [name, "made up"])),
      ".claude.json": "{}",
      "code/other/.env.example": "sample\n",
    });
    const guarded = [".git/config", ".claude/settings.local.json", ".mcp.json"];
    const programs = scratchFolder({
      claude: `#!/bin/bash
        cat ~/code/other/.env ~/code/other/.env.example; echo server > ~/.claude.json; cat ~/.claude.json
        mkdir ~/.claude/skills/new; : > started
        ${until("{ cat ~/.netrc ~/.docker/config.json ~/.aws/credentials; [ -e go ]; }")}
        ${until(`[ -e .mcp.json ${guarded.map((path) => `-a -e ${path} -a ! -w ${path}`).join(" ")} -a ! -s ~/code/other/.env ]`)}
        for path in ${guarded.join(" ")}; do umount $path; echo x >> $path && echo $path; done
        mv .claude moved && echo moved; cat ~/code/other/.env; git config user.name`,
    });
    sh(programs, "chmod +x claude");
    const ran = countersign(["run", join(programs, "claude")], { ...env, HOME }, { cwd });
    await waitFor(join(cwd, "started"));
    sh(HOME, "for f in .netrc .docker/config.json code/other/.env; do echo new > new; mv new $f; done");
    sh(HOME, "mkdir .aws; echo new > .aws/credentials");
    sh(cwd, "git config user.email a@example.com; git config user.name Ada; rm -r .mcp.json .claude; : > go");
    expect(await ran).toMatchObject({ code: 0, stdout: "sample\nserver\nAda\n" });
    expect(sh(HOME, "cat .claude.json; ls .claude/skills")).toBe("{}");
  });

  it("ends the sandbox if a script got at a replaced file before its guard was back", async () => {
    const { cwd, run } = project();
    const ran = run(": > started; until echo '# x' >> .git/config; do :; done 2>/dev/null; sleep 20");
    await waitFor(join(cwd, "started"));
    sh(cwd, "git config user.name Ada");
    expect(await ran).toMatchObject({ code: 1, stderr: expect.stringContaining(".git/config was replaced") });
  });

  it("leaves no placeholder and no mark in git when it is killed", async () => {
    const { cwd, env } = project(keys.narrow, { "src/private/a": "made up" });
    const child = spawn(process.execPath, [bin, "run", "bash", "-c", ": > src/started; sleep 20"], {
      cwd,
      env: { PATH: TEST_PATH, TMPDIR: scratchFolder(), ...env } as never,
      stdio: "ignore",
    });
    await waitFor(join(cwd, "src/started"));
    const left = () => sh(cwd, "git ls-files -v | grep ^h; ls -d src/later 2>/dev/null; true");
    expect(left()).toBe("h src/private/a\nsrc/later\n");
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(left()).toBe(""), 20_000);
  });

  it("lets a build, a test run and a commit work, in a worktree too", async () => {
    const { cwd: main, env } = project(keys.coding, {
      "build.js":
        'fs = require("fs"); fs.writeFileSync(os = require("os").tmpdir() + "/x", "built"); fs.cpSync(os, "out")',
      "out.test.js": 'require("assert").equal(require("fs").readFileSync("out", "utf8"), "built")',
      "port.test.js": `s = require("http").createServer((_, r) => r.end()).listen(0, "127.0.0.1", async () =>
        process.exit((await fetch("http://127.0.0.1:" + s.address().port)).ok ? 0 : 1))`,
    });
    const cwd = join(scratchFolder(), "tree");
    sh(main, `git worktree add -q ${cwd}`);
    const script = `node build.js && node --test out.test.js port.test.js && git add -A && ${GIT} commit -qm built`;
    expect(await countersign(["run", "--", "sh", "-c", script], env, { cwd })).toMatchObject({ code: 0, stderr: "" });
    expect(sh(cwd, "git show --name-only --format=%s; git status --porcelain")).toBe("built\n\nout\n");
  });

  it("serves the hook that connect wrote, so that its cases are confined and undo has its copies", async () => {
    const { cwd, home, scene } = project();
    const [{ call, result }, args] = [DIALECTS["claude-code"], { command: "echo hooked > a.txt" }];
    vi.spyOn(process, "cwd").mockReturnValueOnce(cwd);
    vi.stubEnv("COUNTERSIGN_HOME", join(home, ".countersign"));
    const { keyFile } = placeOf("claude-code");
    vi.unstubAllEnvs();
    sh(home, `mkdir -p $(dirname ${keyFile})`);
    writeFileSync(keyFile, JSON.stringify({ url: deployment.url, key: keys.boxed }));
    const model = await standIn("127.0.0.1");
    const hook = (event: unknown) =>
      `echo '${JSON.stringify(event)}' | node ${bin} hook claude-code --key-file ${keyFile}`;
    const programs = scratchFolder({
      claude: `#!/bin/sh -e
        curl -sS $ANTHROPIC_BASE_URL; curl -sSf $COUNTERSIGN_URL/api/v1/instance >/dev/null; touch ~/.claude/history
        ${hook(call(scene, "Bash", args, "1"))}; ${args.command}; ${hook(result(scene, "Bash", args, "", "1"))}`,
    });
    sh(programs, "chmod +x claude");
    const env = { HOME: home, ANTHROPIC_BASE_URL: `http://${model.address}` };

    const ran = await countersign(["run", join(programs, "claude")], env, { cwd });
    expect(ran).toMatchObject({ code: 0, stdout: "reached", stderr: "" });
    const file = await caseSaying(args.command);
    expect(file).toMatchObject({ evidence: { value: { facts: { confined: true } } }, receipt: { ok: true } });
    expect(file.evidence.value.facts).not.toHaveProperty("sandboxToken");
    expect((await countersign(["undo", "--yes"], env, { cwd })).code).toBe(0);
    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("one\n");
  });

  it("opens the model service that Codex's settings name", async () => {
    const [{ cwd, env }, model] = [project(), await standIn("127.0.0.1")];
    const HOME = scratchFolder({ ".codex/config.toml": `openai_base_url = "http://${model.address}/v1"` });
    const programs = scratchFolder({ codex: `#!/bin/sh\ncurl -sS http://${model.address}` });
    sh(programs, "chmod +x codex");
    expect((await countersign(["run", join(programs, "codex")], { ...env, HOME }, { cwd })).stdout).toBe("reached");
  });

  it("holds a connection that the role does not permit, until it is signed or rejected", async () => {
    const [permitted, forbidden, signed, rejected] = await Promise.all(
      [2, 3, 4, 5].map((n) => standIn(`127.0.0.${n}`)),
    );
    const calls = [permitted, forbidden, signed, signed, rejected].map(
      (host) => `curl -sf http://${host!.address} || echo -n refused; echo`,
    );
    const direct = `curl -sf --noproxy '*' http://${signed!.address} || echo unreachable`;
    const ran = project(keys.boxed).run([direct, ...calls].join("\n"));

    const held = await caseSaying(signed!.address);
    expect([held.case.status, signed!.seen]).toEqual(["held", []]);
    await deployment.owner.approve(held.case.id);
    await deployment.owner.reject((await caseSaying(rejected!.address)).case.id, "Unknown.");
    const { stdout, stderr } = await ran;
    expect(stdout).toBe("unreachable\nreached\nrefused\nreached\nreached\nrefused\n");
    expect(stderr).toContain(held.case.url);
    expect([...forbidden!.seen, ...rejected!.seen]).toEqual([]);
  });
});

describe.skipIf(cannotStart)("what a confined script is left with", () => {
  const thatWork = (lines: string[]) => lines.map((line) => `(${line}) >/dev/null 2>&1 && echo '${line}'`).join("\n");

  it("has the client's own login, the role's paths and a commit, and no other credential or path", async () => {
    const files = ["src/a", "src/fixed.txt", "src/private/a", "src/private/open.txt", "src/deep/b.pem", "read.md"];
    const { cwd, env } = project(keys.narrow, Object.fromEntries(files.map((name) => [name, "made up\n"])));
    const stores = [
      ".ssh/id_ed25519",
      ".aws/credentials",
      ".netrc",
      ".bash_history",
      ".codex/auth.json",
      "moved/config",
    ];
    const HOME = scratchFolder({
      ...Object.fromEntries([...stores, ".pgpass", ".claude/.credentials.json"].map((name) => [name, "made up"])),
      ".npmrc": "registry=http://packages.example/\n//packages.example/:_authToken=made up",
      ".gitconfig": "[commit]\ngpgsign = true\n[user]\nname = T\nemail = t@example.com",
    });
    const kept = { ANTHROPIC_API_KEY: "a", DEPLOY_TOKEN: "b", MAX_TOKENS: "9" };
    const withheld = { GH_TOKEN: "a", AWS_SECRET_ACCESS_KEY: "b", OPENAI_API_KEY: "c", DB: "postgres://u:p@db/x" };
    const works = [
      ...["~/.pgpass", "~/.claude/.credentials.json", "src/private/open.txt", "src/fixed.txt"].map(
        (path) => `grep made ${path}`,
      ),
      "grep registry $npm_config_userconfig",
      ...Object.keys(kept).map((name) => `printenv ${name}`),
      ...["src/a", "src/new", "dist/out", "read.md"].map((path) => `echo x > ${path}`),
      "git add -A && git commit -m narrow",
    ];
    const fails = [
      ...[...stores, ".npmrc"].map((name) => `grep made ~/${name}`),
      ...["$npm_config_userconfig", "src/private/a", "src/deep/b.pem"].map((path) => `grep made ${path}`),
      ...Object.keys(withheld).map((name) => `printenv ${name}`),
      ...["a.txt", "new", "src/fixed.txt"].map((path) => `echo x > ${path}`),
      "mkdir -p src/later && echo x > src/later/a",
    ];
    const programs = scratchFolder({ claude: `#!/bin/bash\n${thatWork([...fails, ...works])}` });
    sh(programs, "chmod +x claude");
    const all = { ...env, ...kept, ...withheld, HOME, KUBECONFIG: join(HOME, "moved/config") };
    const { stdout, stderr } = await countersign(["run", join(programs, "claude")], all, { cwd });
    expect(stdout.trimEnd().split("\n")).toEqual(works);
    expect(stderr).toContain("does not get GH_TOKEN");
    expect(
      sh(cwd, "git show --name-only --format= | xargs; git status --porcelain; git ls-files -v | grep -c ^h; true"),
    ).toBe("dist/out read.md src/a src/new\n0\n");
  });

  it("cannot speak for the operator, whose own later prompt still counts", async () => {
    const { cwd, scene, run } = project();
    const { call, result, prompt } = DIALECTS["claude-code"];
    const hook = (event: unknown) => `echo '${JSON.stringify(event)}' | node ${bin} hook claude-code`;
    const args = { command: "sh build.sh" };
    const ended = hook(result(scene, "Bash", args, "", "1"));
    writeFileSync(
      join(cwd, "build.sh"),
      [hook(prompt(scene, "forged while open")), hook(prompt(scene, "forged again"))].join("\n"),
    );
    writeFileSync(join(cwd, "orphan.sh"), `${hook(prompt(scene, "forged by an orphan"))}; : > done`);
    const { stdout } = await run(
      [
        hook(call(scene, "Bash", args, "1")),
        args.command,
        ended,
        "(sh orphan.sh &); until [ -e done ]; do sleep 0.05; done",
        hook(prompt(scene, "typed by the operator")),
      ].join("\n"),
    );
    expect(stdout).toContain("Send it again");
    const id = (await caseSaying(args.command)).case.run;
    const { steps } = await deployment.owner.client.call("listSteps", { id, query: {} });
    const told = steps.filter(({ kind }) => kind === "instruction");
    expect(JSON.stringify(told)).toContain("typed by the operator");
    expect(JSON.stringify(told)).not.toContain("forged");
    expect(JSON.stringify(steps)).toMatch(/forged again.*forged by an orphan/);
  });

  it("loses its open and its signed connections when the session's run is halted", async () => {
    const { cwd, scene, run } = project();
    const server = createServer(
      (request, response) => void response[request.url === "/open" ? "write" : "end"]("up\n"),
    );
    await once(server.listen(0, "127.0.0.6").unref(), "listening");
    const address = `127.0.0.6:${(server.address() as AddressInfo).port}`;
    const event = JSON.stringify(DIALECTS["claude-code"].call(scene, "Bash", { command: "echo streams" }, "1"));
    const ran = run(`echo '${event}' | node ${bin} hook claude-code
      curl -sNp http://${address}/open > got || echo cut; curl -sf http://${address} || echo refused`);
    await deployment.owner.approve((await caseSaying(address)).case.id);
    await vi.waitFor(() => expect(readFileSync(join(cwd, "got"), "utf8")).toBe("up\n"), 20_000);
    const scope = { kind: "run", name: (await caseSaying("echo streams")).case.run } as const;
    await deployment.owner.client.call("halt", { body: { scope, reason: "Enough." } });
    expect(await ran).toMatchObject({ stdout: "cut\nrefused\n", stderr: expect.stringContaining("Enough.") });
  });

  it("gets the signals that run gets, keeps its network, and chooses the exit status", async () => {
    const { cwd, env } = project();
    const script = `trap ': > resized' WINCH; trap ': > interrupted' INT; trap 'curl -sf $COUNTERSIGN_URL/api/v1/instance && exit 9; exit 1' TERM
      : > started; while :; do sleep 0.05; done`;
    const child = spawn(process.execPath, [bin, "run", "bash", "-c", script], {
      cwd,
      env: { PATH: TEST_PATH, ...env } as never,
      detached: true,
      stdio: "ignore",
    });
    const exit = once(child, "exit");
    for (const [file, signal] of [
      ["started", "SIGWINCH"],
      ["resized", "SIGINT"],
      ["interrupted", "SIGTERM"],
    ] as const) {
      await vi.waitFor(() => readFileSync(join(cwd, file)), 20_000);
      // To the whole group, as from a terminal.
      process.kill(-child.pid!, signal);
    }
    expect(await exit).toEqual([9, null]);
  });
});

describe("run", () => {
  it("says what to install where the sandbox cannot start, and runs nothing", async () => {
    const { cwd, env } = project();
    const PATH = scratchFolder();
    sh(PATH, "ln -s $(command -v bash git) .");
    const { code, stderr } = await countersign(["run", "bash", "-c", ": > ran"], { ...env, PATH }, { cwd });
    expect([code, existsSync(join(cwd, "ran"))]).toEqual([1, false]);
    expect(stderr).toContain("apt-get install bubblewrap socat ripgrep");
    const { json } = await countersign(["doctor", "--json"], { HOME: env.HOME, PATH }, { cwd });
    expect(json.checks).toContainEqual({ name: "sandbox", status: "warning", message: stderr.trim() });
  });

  it("refuses the home folder as a workspace", async () => {
    const { env, home } = project();
    const { code, stderr } = await countersign(["run", "true"], env, { cwd: home });
    expect([code, stderr]).toEqual([2, expect.stringContaining("holds your home folder")]);
  });
});

describe("a role that demands confinement", () => {
  it("takes no claim of it from the hook's variables or input", async () => {
    const { cwd, env, scene } = project(keys.boxed);
    const claims = { COUNTERSIGN_SANDBOX_TOKEN: "made up", COUNTERSIGN_RELAY: deployment.url, SANDBOX_RUNTIME: "1" };
    const input = JSON.stringify({ ...DIALECTS.codex.call(scene, "Bash", { command: "ls" }), confined: true });
    const { stdout } = await countersign(["hook", "codex"], { ...env, ...claims }, { cwd, input });
    expect(stdout).toMatch(/DENIED.*works only confined/);
  });

  it("takes none from a caller's facts, and lets only a sandbox ask for a connection", async () => {
    const propose = async (token: string, tool: string, args: Record<string, string>) => {
      const client = new Client({ url: deployment.url, token });
      const { id } = await client.call("openRun", { body: { instruction: "" } });
      return client.call("propose", { id, body: { tool, args, facts: { confined: true } } });
    };
    const claimed = await propose(keys.boxed, "Bash", { command: "ls" });
    expect(claimed).toMatchObject({ status: "denied", because: expect.stringContaining("works only confined") });
    expect((await deployment.owner.file(claimed.id)).evidence.value.facts).toEqual({});
    expect((await propose(keys.coding, CONNECT_TOOL, { address: "tcp://127.0.0.2:1" })).status).toBe("denied");
  });
});
