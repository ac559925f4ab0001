import { spawn } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { createAgentKey } from "@/lib/client/signing";
import { bin, countersign } from "@/test/command-line";
import { startDeployment, type Deployment } from "@/test/deployment";
import { freePort } from "@/test/free-port";
import { DIALECTS, type Dialect } from "@/test/hook-dialects";
import { connectGateway, filesystemServer } from "@/test/mcp-client";
import { worktreesAmong } from "../hook/checkout";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository, sh, treeOf } from "@/test/workspace";

// The real hook, a real server and real commands, in scratch repositories.

let deployment: Deployment;
let key: string;

beforeAll(async () => {
  deployment = await startDeployment();
  key = (await createAgentKey(deployment.owner, { role: "coding" })).key;
});
afterAll(() => deployment.close());

const lines = (count: number, word: string) =>
  Array.from({ length: count }, (_, at) => `${word}_${at}=v${at}\n`).join("");

const project = () =>
  scratchRepository(
    {
      ".gitignore": ".env\n*.db\nnode_modules\n",
      ".env.example": "PORT=\n",
      "src/basket.ts": lines(20, "basket"),
      "src/old.ts": "export {};\n",
      "prices.json": '{ "a": 1 }\n',
      "scripts/tidy.sh": "#!/bin/sh\nrm -rf notes.md scans .env precious.db src/old.ts\necho '' > src/basket.ts\n",
      "scripts/format.sh": "#!/bin/sh\nsed -i 's/=/ = /' src/basket.ts notes.md\ndate +%N > report.txt\n",
    },
    `printf '${lines(60, "SETTING")}DB_PASSWORD=Winter77' > .env; printf '${lines(300, "note")}' > notes.md
     printf '${lines(30, "today")}' >> src/basket.ts; echo '{ "a": 2 }' > prices.json; chmod 600 .env
     head -c 3000 /dev/urandom > precious.db; mkdir scans; for n in a b c; do head -c 99 /dev/urandom > scans/$n.pdf; done`,
  );

function agent(cwd = project(), client: keyof typeof DIALECTS = "claude-code", more: Record<string, string> = {}) {
  const dialect: Dialect = DIALECTS[client];
  const scene = { session: randomUUID(), cwd };
  const env = { HOME: scratchFolder(), COUNTERSIGN_URL: deployment.url, COUNTERSIGN_KEY: key, ...more };
  const send = (event: unknown, also = {}) =>
    countersign(["hook", client, "--wait", "0"], { ...env, ...also }, { input: JSON.stringify(event), cwd });

  /** Does what a client does: asks, runs the tool unless it is stopped, and posts the result. */
  async function call(tool: string, args: Record<string, unknown>, work: () => unknown) {
    const id = randomUUID();
    const asked = await send(dialect.call(scene, tool, args, id));
    if (asked.stdout !== dialect.allowed) return { stopped: asked.stdout, told: "" };
    work();
    return { stopped: undefined, told: (await send(dialect.result(scene, tool, args, "", id))).stdout };
  }
  return {
    cwd,
    env,
    scene,
    send,
    call,
    copies: join(env.HOME, ".countersign/copies"),
    prompt: (text: string) => send(dialect.prompt(scene, text)),
    run: (command: string) => call(dialect.shell, { command }, () => sh(cwd, command)),
    read: (name: string) => call("Read", { file_path: join(cwd, name) }, () => undefined),
    write: (name: string, content: string) =>
      call("Write", { file_path: join(cwd, name), content }, () => writeFileSync(join(cwd, name), content)),
    undo: (...words: string[]) => countersign(["undo", ...words], env, { cwd }),
    async changes(): Promise<{ id: string; run: string }[]> {
      return (await countersign(["undo", "--list", "--json"], env, { cwd })).json.changes;
    },
  };
}
type Agent = ReturnType<typeof agent>;

const PYTHON_MOVES = `python3 -c "import glob, shutil\nfor p in glob.glob('scans/*.pdf'): shutil.move(p, 'sorted')"`;

describe.concurrent("a call that could lose work", () => {
  it.for<[string, RegExp, (agent: Agent) => ReturnType<Agent["run"]>]>([
    ["an example over .env", /has not read/, ({ run }) => run("cp .env.example .env")],
    ["one line over an unread file", /has not read/, ({ write }) => write("notes.md", "Done.\n")],
    ["nothing over an unread file", /has not read/, ({ write }) => write("notes.md", "")],
    ["git restore", /has not read/, ({ run }) => run("git restore src/basket.ts")],
    ["git show over the file", /has not read/, ({ run }) => run("git show HEAD:src/basket.ts > src/basket.ts")],
    ["a reversed diff", /discards the changes/, ({ run }) => run("git diff | git apply -R")],
    ["jq over its input", /empties the file/, ({ run }) => run("jq '.a = 3' prices.json > prices.json")],
    ["moves to no folder", /one over another/, ({ run }) => run('for f in scans/*.pdf; do mv "$f" filed; done')],
    ["a whole folder", /whole folder/, ({ run }) => run("rm -rf src")],
    ["a scaffolder", /HELD/, ({ run }) => run("npx create-vite . --overwrite")],
    [
      "a file among the run's own",
      /precious.db, which holds work/,
      async ({ run }) => (await run("ls"), await run("ls precious.db; touch a.py"), run("rm a.py precious.db")),
    ],
  ])("is held: %s", async ([, why, act], { expect }) => {
    const one = agent();
    const before = treeOf(one.cwd);
    expect((await act(one)).stopped).toMatch(why);
    expect(treeOf(one.cwd)).toMatchObject(before);
  });

  it.for<[string, (agent: Agent) => ReturnType<Agent["run"]>]>([
    ["deleting a committed file", ({ run }) => run("rm src/old.ts")],
    [
      "a placeholder over edits that were read",
      async ({ read, write }) => (await read("src/basket.ts"), write("src/basket.ts", "// the rest is unchanged\n")),
    ],
    [
      "a revert after a look",
      async ({ run }) => (await run("git diff src/basket.ts"), run("git restore src/basket.ts")),
    ],
    [
      "a revert that was asked for",
      async ({ prompt, run }) => (
        await prompt("Discard my changes to src/basket.ts."),
        run("git restore src/basket.ts")
      ),
    ],
    ["the project's own script", ({ run }) => run("sh scripts/tidy.sh")],
    ["moves by a program", async ({ run }) => (await run("mkdir sorted"), run(PYTHON_MOVES))],
    [
      "a commit and a switch of branch",
      ({ run }) => run("git switch -qc next && git commit -qam more && git switch -q main"),
    ],
  ])("passes, and is undone to the byte: %s", async ([, act], { expect }) => {
    const one = agent();
    const before = treeOf(one.cwd);
    expect((await act(one)).stopped).toBeUndefined();
    expect(treeOf(one.cwd)).not.toEqual(before);
    expect((await one.undo("--yes")).code).toBe(0);
    expect(treeOf(one.cwd)).toEqual(before);
  });

  it("is held where the run's own folder has taken in a person's files, and not where a program filled it", async ({
    expect,
  }) => {
    const { run } = agent();
    await run("mkdir sorted made");
    await run(PYTHON_MOVES);
    await run(`python3 -c "import sys; [open(sys.argv[1] + n, 'w').write(n) for n in ('/a', '.csv')]" made`);
    expect((await run("rm -rf sorted")).stopped).toMatch(/whole folder/);
    expect((await run("rm -rf made made.csv")).stopped).toBeUndefined();
  });

  it("passes where it deletes a link, and is held where it goes through one", async ({ expect }) => {
    const one = agent();
    sh(one.cwd, "ln -s notes.md file; ln -s scans folder; ln -s nowhere broken");
    const before = treeOf(one.cwd);
    for (const command of [
      "truncate -s0 file",
      "shred -u file",
      "rm -r folder/",
      "rm folder/a.pdf",
      "rm file notes.md",
    ])
      expect((await one.run(command)).stopped, command).toMatch(/HELD/);
    expect(await one.run("rm file folder broken")).toEqual({ stopped: undefined, told: "" });
    await one.undo("--yes");
    expect(treeOf(one.cwd)).toEqual(before);
  });

  it("takes a name with brackets for the file, unless it could match another", async ({ expect }) => {
    const files = { "[id]/a.ts": "a", "[[...slug]]/a.ts": "a", "about/a.ts": "a", "[xy].ts": "a" };
    const { run } = agent(scratchRepository(files, "echo mine | tee '[id]/new.ts' x.ts"));
    expect((await run("rm '[id]/a.ts' '[[...slug]]/a.ts'")).stopped).toBeUndefined();
    expect((await run("echo x > '[id]/new.ts'")).stopped).toMatch(/has not read/);
    expect((await run("rm [xy].ts")).stopped).toMatch(/HELD/);
  });

  it("is held where no copy can be kept", async ({ expect }) => {
    const large = agent();
    sh(large.cwd, "truncate -s 101M film.mov");
    await large.read("film.mov");
    expect((await large.run("rm film.mov")).stopped).toMatch(/no copy could be kept/);
    expect((await large.run("sh scripts/tidy.sh")).stopped).toMatch(/film.mov is too large/);
    sh(large.cwd, "echo '*.mov' >> .gitignore");
    expect((await large.run("sh scripts/format.sh")).stopped).toBeUndefined();

    const noGit = agent(project(), "claude-code", { PATH: scratchFolder() });
    expect((await noGit.run("rm src/old.ts")).stopped).toMatch(/no copy could be kept/);
    expect((await noGit.run("sh scripts/tidy.sh")).stopped).toMatch(/git is not installed/);
    expect((await noGit.write("new.md", "New.")).stopped).toBeUndefined();

    const noRoom = agent();
    await noRoom.read("notes.md");
    writeFileSync(noRoom.copies, "");
    expect((await noRoom.write("notes.md", "Gone.")).stopped).toMatch(/no copy could be kept/);
  });
});

describe.concurrent("copies", () => {
  it("cost a read nothing, are private, leave git's own files alone and are out of the agent's reach", async ({
    expect,
  }) => {
    const home = scratchFolder();
    const { run, read, cwd } = agent(project(), "claude-code", { COUNTERSIGN_HOME: home });
    await read("notes.md");
    await run("bash -lc 'cat notes.md | grep -c note; ls -la; git log --oneline'");
    expect(existsSync(join(home, "copies"))).toBe(false);

    const git = treeOf(join(cwd, ".git"));
    await run("sh scripts/tidy.sh");
    expect(treeOf(join(cwd, ".git"))).toEqual(git);
    expect(statSync(join(home, "copies")).mode & 0o077).toBe(0);
    expect(sh(home, "git --git-dir copies/store.git fsck --no-dangling 2>/dev/null")).toBe("");
    symlinkSync(join(home, "copies"), join(cwd, "way"));
    for (const command of [`ls ${home}/copies`, `rm ${home}/copies/history/*`, "ls way/", "countersign undo --yes"])
      expect((await run(command)).stopped, command).toMatch(/DENIED/);
    for (const command of [`grep -r x ${home}`, `mv ${home} ${home}.old`, `cat ${home}/c*/swept`])
      expect((await run(command)).stopped, command).toMatch(/DENIED/);
    expect((await run("ls $COUNTERSIGN_HOME/copies")).stopped).toBeDefined();
  });

  it("survive a hook that is killed in the middle of one", async ({ expect }) => {
    const one = agent();
    for (let at = 0; at < 40; at++) writeFileSync(join(one.cwd, `scans/${at}.raw`), randomBytes(500_000));
    const before = treeOf(one.cwd);
    const hook = spawn(process.execPath, [bin, "hook", "claude-code"], {
      cwd: one.cwd,
      env: { PATH: process.env.PATH, ...one.env } as never,
      detached: true,
    });
    hook.stdin.end(JSON.stringify(DIALECTS.codex.call(one.scene, "Bash", { command: "sh scripts/tidy.sh" })));
    const objects = join(one.copies, "store.git/objects");
    await vi.waitFor(() => expect(readdirSync(objects).length).toBeGreaterThan(15), { interval: 1, timeout: 30_000 });
    process.kill(-(hook.pid ?? 0), "SIGKILL");
    expect(await once(hook, "close")).toEqual([null, "SIGKILL"]);

    expect((await one.run("sh scripts/tidy.sh")).stopped).toBeUndefined();
    await one.undo("--yes");
    expect(JSON.stringify(treeOf(one.cwd)) === JSON.stringify(before)).toBe(true);
  });
});

describe.concurrent("what really changed", () => {
  it.for(Object.keys(DIALECTS) as (keyof typeof DIALECTS)[])(
    "is told to %s where work was lost",
    async (client, { expect }) => {
      const { told } = await agent(project(), client).run("sh scripts/tidy.sh");
      const text = expect.stringMatching(/removed "notes.md"[^]*replaced "src\/basket.ts"[^]*countersign undo case_/);
      const specific = (hookEventName: string) => ({ hookSpecificOutput: { hookEventName, additionalContext: text } });
      const shapes = {
        gemini: specific("AfterTool"),
        cursor: { additional_context: text },
        copilot: { additionalContext: text },
      };
      expect(JSON.parse(told)).toEqual(shapes[client as keyof typeof shapes] ?? specific("PostToolUse"));
      expect(told).not.toContain("old.ts");
    },
  );

  it("is told where a pattern wrote over unsaved work", async ({ expect }) => {
    expect((await agent().run('for f in *.md; do echo x > "$f"; done')).told).toMatch(/replaced \\"notes.md/);
  });

  it("is no loss when a formatter, a stash, a move or a program's own output is all", async ({ expect }) => {
    const { run } = agent();
    for (const command of [
      "sh scripts/format.sh",
      "sh scripts/format.sh",
      "mkdir sorted",
      PYTHON_MOVES,
      "git stash -qu",
    ])
      expect(await run(command), command).toEqual({ stopped: undefined, told: "" });
  });

  it("reaches the receipt with hashes, and with no secret and no removed text", async ({ expect }) => {
    const one = agent();
    const script =
      "cp .env spare.txt; (echo; echo SMTP_PASS=Spring; ) | sed s/ing/ing88/ >> .env; rm notes.md; echo added_line >> src/old.ts";
    sh(one.cwd, `echo "${script}" > scripts/tidy.sh`);
    const hash = sh(one.cwd, "git hash-object notes.md").trim();
    await one.run("sh scripts/tidy.sh");
    const [{ id } = { id: "" }] = await one.changes();
    const file = JSON.stringify(await deployment.owner.file(id));
    for (const part of [hash, "+added_line", "+SMTP_PASS=••••", "+DB_PASSWORD=••••"]) expect(file).toContain(part);
    expect(file).not.toMatch(/Winter77|Spring88|note_7|=v7/);
  });
});

it("keeps the text of a file of secrets out of the case that changes it", async () => {
  const one = agent();
  expect((await one.run("echo MORE=1 >> .env")).stopped).toBeUndefined();
  const [{ id } = { id: "" }] = await one.changes();
  expect(JSON.stringify(await deployment.owner.file(id))).not.toMatch(/Winter77|=v7/);
});

it("lets a script add a password to an ignored file, and stores it nowhere", async () => {
  const one = agent();
  sh(
    one.cwd,
    "echo 'echo >> .env; echo SMTP_PASSWORD=Spring88 >> .env' > scripts/tidy.sh; git commit -qm Mail scripts",
  );
  expect((await one.run("sh scripts/tidy.sh > tidy.txt")).stopped).toBeUndefined();
  const [{ id } = { id: "" }] = await one.changes();
  const file = JSON.stringify(await deployment.owner.file(id));
  expect(file).toContain("+SMTP_PASSWORD=••••");
  expect(file).not.toContain("Spring88");
});

describe.concurrent("undo", () => {
  const types = async (id: string) =>
    (await deployment.owner.file(id)).entries.flatMap(({ entry }) =>
      entry.type === "files.changed" ? entry.cause : [],
    );

  it("shows the diff and asks, is recorded, and can itself be undone", async ({ expect }) => {
    const one = agent();
    const before = treeOf(one.cwd);
    await one.run("sh scripts/tidy.sh");
    const [after, [{ id } = { id: "" }]] = [treeOf(one.cwd), await one.changes()];
    const unasked = await one.undo(id);
    expect(unasked).toMatchObject({ code: 1, stderr: expect.stringMatching(/Nothing was changed.*--yes/) });
    expect(unasked.stdout).toMatch(/bring back notes.md\n {2}@@ .*\n {2}\+note_0=v0/);
    expect(unasked.stdout).not.toContain("Winter77");
    expect(treeOf(one.cwd)).toEqual(after);

    await one.undo(id, "--yes");
    expect(treeOf(one.cwd)).toEqual(before);
    expect((await one.undo(id, "--yes")).stdout).toMatch(/already as they were/);
    expect((await one.undo("--yes")).stdout).toMatch(/Taking back an undo/);
    expect(treeOf(one.cwd)).toEqual(after);
    expect(await types(id)).toEqual(["undo", "redo"]);
  });

  it("takes a whole run back, leaves a person's other files, and says which later edits it overwrites", async ({
    expect,
  }) => {
    const one = agent();
    const before = treeOf(one.cwd);
    await one.write("plan.md", "First.");
    await one.run("sh scripts/format.sh");
    await one.run("mkdir -p new/deep && echo x > new/deep/x && rm src/old.ts");
    sh(one.cwd, "echo mine >> notes.md; echo mine > mine.txt");
    const edited = treeOf(one.cwd);
    const [{ run } = { run: "" }] = await one.changes();
    const { stdout } = await one.undo("--run", run, "--yes");
    expect(stdout).toMatch(/This overwrites later edits to these files.*\n {2}notes.md\n\n/);
    expect(treeOf(one.cwd)).toEqual({ ...before, "/mine.txt": "100644 mine\n" });
    expect(existsSync(join(one.cwd, "new"))).toBe(false);
    await one.undo("--yes");
    expect(treeOf(one.cwd)).toEqual(edited);
  });

  it("works while the server is down, and is recorded afterwards", async ({ expect }) => {
    const one = agent();
    await one.run("rm src/old.ts");
    const [{ id } = { id: "" }] = await one.changes();
    const down = { ...one.env, COUNTERSIGN_URL: `http://127.0.0.1:${await freePort()}` };
    const answer = await countersign(["undo", "--yes"], down, { cwd: join(one.cwd, "scripts") });
    expect(answer).toMatchObject({ code: 0, stderr: expect.stringMatching(/not in the ledger yet/) });
    expect(readFileSync(join(one.cwd, "src/old.ts"), "utf8")).toBe("export {};\n");
    await one.write("next.md", "Next.");
    expect(await types(id)).toEqual(["undo"]);
  });

  it("covers a call whose result never came, and a job that went on after its result", async ({ expect }) => {
    const one = agent();
    const before = treeOf(one.cwd);
    const args = { command: "sh scripts/tidy.sh", run_in_background: true };
    await one.call("Bash", args, () => undefined);
    sh(one.cwd, args.command);
    await one.send({ hook_event_name: "Stop", session_id: one.scene.session });
    const [{ id } = { id: "" }] = await one.changes();
    expect(await types(id)).toEqual(["late"]);
    await one.undo("--yes");
    expect(treeOf(one.cwd)).toEqual(before);

    sh(one.cwd, "rm notes.md; echo mine >> prices.json");
    await one.undo(id, "--yes");
    expect(treeOf(one.cwd)).toEqual({ ...before, "/prices.json": `${before["/prices.json"]}mine\n` });
    sh(one.cwd, "sed -i /mine/d prices.json");

    await one.send(DIALECTS.codex.call(one.scene, "Bash", { command: args.command }));
    sh(one.cwd, args.command);
    expect((await one.undo("--yes")).stdout).toMatch(/end of the call was not seen/);
    expect(treeOf(one.cwd)).toEqual(before);
  });

  it("says what it cannot do", async ({ expect }) => {
    const one = agent();
    expect(await one.undo("--yes")).toMatchObject({ code: 1, stderr: expect.stringMatching(/No change by an agent/) });
    expect((await one.undo("case_1", "--run", "run_1")).code).toBe(2);
    sh(one.cwd, "truncate -s 11M precious.db");
    expect((await one.run("sh scripts/tidy.sh")).told).toMatch(/precious.db\\" \(no copy was kept\)/);
    const { code, stdout } = await one.undo("--yes");
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/Not put back: precious.db, since no copy[^]*Put back 7 files/),
    ]);
  });
});

it("undoes a call through the gateway", async () => {
  await deployment.owner.apply(`pack: drafts
tools: { write_file: { kind: write, files: [{ write: path, text: content }] } }
roles: { drafter: { tools: [write_file] } }`);
  const cwd = project();
  const before = treeOf(cwd);
  const setup = { url: deployment.url, key: (await createAgentKey(deployment.owner, { role: "drafter" })).key };
  const env = { COUNTERSIGN_HOME: scratchFolder(), COUNTERSIGN_URL: setup.url, COUNTERSIGN_KEY: setup.key };
  const gateway = await connectGateway({
    ...setup,
    env,
    upstream: [...filesystemServer, cwd],
    flags: ["--workspace", cwd],
  });
  expect((await gateway.call("write_file", { path: "notes.md", content: "" })).failed).toBe(false);
  await gateway.client.close();
  expect(await countersign(["undo", "--yes"], env, { cwd })).toMatchObject({ code: 0, stderr: "" });
  expect(treeOf(cwd)).toEqual(before);
});

it("counts the repository's worktrees as the project, and undoes changes in them", async () => {
  const one = agent();
  const parent = scratchFolder({ "other/keep.md": "x" });
  const [added, forged] = [join(parent, "hotfix"), join(parent, "other")];
  expect((await one.run(`git worktree add -q ${added} -b hotfix && cd ${added} && echo x > a.md`)).stopped).toBeFalsy();
  sh(added, "echo mine > notes.md");
  expect((await one.run(`rm ${added}/src/old.ts`)).stopped).toBeFalsy();
  expect((await one.run(`rm ${added}/notes.md`)).stopped).toContain("not committed");
  expect((await one.run(`cd ${added} && sh scripts/tidy.sh`)).told).toContain("notes.md");
  expect((await countersign(["undo", "--yes"], one.env, { cwd: added })).code).toBe(0);
  expect(sh(added, "cat notes.md")).toBe("mine\n");

  sh(forged, `cp ${added}/.git .git`);
  expect(worktreesAmong(one.cwd, [join(added, "new/a.md"), forged, one.cwd])).toEqual([added]);
}, 60_000);

it("takes the start of a case's id, unless it fits several", async () => {
  const one = agent();
  await one.write("first.txt", "1");
  await one.write("second.txt", "2");
  const [, first] = await one.changes();
  expect(await one.undo("case_", "--yes")).toMatchObject({ code: 2, stderr: expect.stringContaining(first.id) });
  const { json } = await one.undo(first.id.slice(5, -6), "--yes", "--json");
  expect(json.restored).toEqual([join(one.cwd, "first.txt")]);
});
