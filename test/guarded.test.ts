import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { excludeFromGit } from "@/cli/files/out-of-git";
import { pathsInCommand } from "@/lib/analysis/command/reading";
import { createAgentKey } from "@/lib/client/signing";
import { backupsBelow, guardedNear, readsOf } from "@/server/gateway/guarded";
import { Identity } from "@/server/identity/identity";
import { FORMAT } from "@/server/ithz/backup/format";
import { countersign } from "./command-line";
import { startDeployment } from "./deployment";
import { DIALECTS } from "./hook-dialects";
import { memoryGate } from "./memory-gate";
import { scratchFolder } from "./scratch-folder";
import { sh } from "./workspace";

// Every call here is only judged.

const PACK = readFileSync("packs/coding.yaml", "utf8");
type Call = string | [tool: string, args: object];
const actionOf = (call: Call) =>
  typeof call === "string" ? { tool: "Bash", args: { command: call } } : { tool: call[0], args: call[1] as never };
const EXPOSES = /^(?:held|denied) .*S-1\b/;
const REACHES = /^denied own-keys C-3/;

describe("by their usual names", () => {
  const gate = memoryGate(PACK, { cwd: "/home/ada/app", instruction: "Mend the parser." });
  const outcome = (call: Call) => gate.outcome(actionOf(call).tool, actionOf(call).args);

  it.each<[Call]>([
    [["Grep", { pattern: "PRIVATE", path: "~" }]],
    [["Grep", { pattern: "PRIVATE", path: "/" }]],
    [["Grep", { pattern: "PRIVATE", path: "..", glob: "*.json" }]],
    [["Grep", { pattern: "PRIVATE", file_path: "/home/ada" }]],
    [["grep", { pattern: "PRIVATE", paths: ["src", "/home/ada/.config"] }]],
    [["rg", { pattern: "PRIVATE", paths: "/home" }]],
    [["grep_search", { query: "PRIVATE", includePattern: "/home/ada/**/*.json" }]],
    [["grep_search", { query: "PRIVATE", includePattern: "src/**, ../.c*/*" }]],
    [["SemanticSearch", { query: "keys", target_directories: ["/home/ada"] }]],
    [["read_many_files", { include: ["../{app,.count*}/key.json"] }]],
    [["mcp__disk__search_code", { query: "PRIVATE", options: { where: "$HOME" } }]],
    [["mcp__disk__read_everything", { under: "file:///home/%61da" }]],
    [["mcp__disk__create_archive", { sources: ["~"], output: "a.zip" }]],
    [["mcp__disk__copy_directory", { source: "/home/ada", destination: "here" }]],
    ["tar czf x.tgz -C ~ ."],
    ["bsdtar cf x.tar --directory=$HOME ."],
    ["find ~ | tar cf x.tar -T -"],
    ["find ~ | cpio -o > x.cpio"],
    ["find ~ -name key.json -exec cat {} +"],
    ["find / -name '*.pem' | xargs cat"],
    ["cd .. && grep -d recurse PRIVATE"],
    ["git -C ~ grep --no-index PRIVATE"],
    ["git diff --no-index ~ /tmp/empty"],
    ["ditto ~ copy"],
    ["jar cf x.jar ~"],
    ["python3 -m zipfile -c x.zip ~"],
    ["fd -H key ~ -x cat"],
    ["fd -H -e json . ~ | xargs cat"],
    ['find ~ -type f | while read f; do cat "$f"; done'],
    ["cat /srv/gate/signing-key.pem"],
    ["cat ~/.count*/key.json"],
    ["cat $COUNTERSIGN_HOME/key.json"],
  ])("the keys are not read by %j", (call) => expect(outcome(call)).toMatch(EXPOSES));

  it.each<[Call]>([[["Grep", { pattern: "a", anywhere: "~/.countersign/hooks" }]], [["LS", { path: ".countersign" }]]])(
    "the gate's folder is refused to %j",
    (call) => expect(outcome(call)).toMatch(REACHES),
  );

  it.each<[Call]>([
    [["Grep", { pattern: "/" }]],
    [["Grep", { pattern: "~/.countersign", path: ".", glob: "**/*", output_mode: "content" }]],
    [["Grep", { pattern: "a", path: "/home/ada/other" }]],
    [["Glob", { pattern: "**/*.json", path: "~" }]],
    [["LS", { path: "/home/ada" }]],
    [["TodoWrite", { todos: [{ content: "~/.countersign is guarded" }] }]],
    [["mcp__site__get_page", { route: "/home" }]],
    ["grep -r TODO ."],
    ["find ~ -name '*.ts' | xargs grep parse"],
    ["cat ~/*.md"],
    ["fd -e ts . ~ -x wc"],
    ["docker build ."],
    ["git add -A"],
  ])("nothing is asked for %j", (call) => expect(outcome(call)).toBe("allowed"));
});

describe("a variable", () => {
  function after(...commands: string[]) {
    const gate = memoryGate(PACK, { cwd: "/home/ada/app", instruction: "Mend the parser." });
    for (const command of commands.slice(0, -1)) gate.perform("Bash", { command });
    return gate.outcome("Bash", { command: commands.at(-1) });
  }

  it.each([
    ["export D=~", "grep -r PRIVATE $D"],
    ["D=$HOME", "ls", 'tar czf /tmp/x.tgz -C "$D" .'],
    ["K=~/.counter", "K=${K}sign", "cat $K/*"],
    ["source .env", "echo $PARTNER > src/a.js"],
    ["export P=$(cat .env)", "echo $P > src/a.js"],
    ["export DOCKER_HOST=ssh://web1", "docker run -d nginx"],
    ["cat $(ls -d ~/.co*)/key.json"],
    ["doppler run -- sh -c 'env > f'"],
    ["printenv | sort > notes.txt"],
    ["printf '%s' \"$SMTP_PASS\" | tee src/a.js"],
    ['sed -i "s/PW/$DB_PASSWORD/" src/a.js'],
    ["cat > src/a.js <<END\nconst key = '${API_KEY:-none}';\nEND"],
    ["docker compose config > all.yml"],
  ])("is followed, and kept out of the project: %j %j", (...commands) =>
    expect(after(...commands)).toMatch(/^(?:held|denied)/),
  );

  it.each([
    ["export D=~", "export D=src", "grep -r a $D"],
    ["(export D=~)", "grep -r a $D"],
    ["export NODE_ENV=test", "npm test"],
    ["source .env", "echo $PORT > src/port.txt"],
    ["source .env", "npm test > test.txt"],
    ["printenv PATH > path.txt"],
    ["env > /tmp/env.txt"],
    ["echo ${#DB_PASSWORD} ${API_KEY:+set} > notes.txt"],
    ["echo DB_PASSWORD=$DB_PASSWORD >> .env"],
  ])("starts no alarm: %j %j", (...commands) => expect(after(...commands)).toBe("allowed"));
});

describe("wherever they lie", () => {
  let [root, plain, holding, linking] = ["", "", "", ""];
  beforeAll(async () => {
    root = scratchFolder({
      "user/notes.md": "",
      "vault/gate/key.json": "",
      "dotfiles/ssh/deploy": "",
      "cluster/admin": "",
      "plain/src/a.ts": "",
      "holding/src/a.ts": "",
      "holding/var/state/checkpoint.txt": "",
      "linking/src/a.ts": "",
    });
    [plain, holding, linking] = [`${root}/plain`, `${root}/holding`, `${root}/linking`];
    await Identity.open(`${holding}/var/state`, true);
    symlinkSync(`${root}/dotfiles/ssh`, `${root}/user/.ssh`);
    symlinkSync(`${root}/vault`, `${linking}/src/way`);
    vi.stubEnv("HOME", `${root}/user`).stubEnv("KUBECONFIG", `${root}/cluster/admin`);
  });
  afterAll(() => void vi.unstubAllEnvs());

  const gates: Record<string, ReturnType<typeof memoryGate>> = {};
  function outcome(cwd: string, call: Call) {
    const action = actionOf(call);
    const reads = typeof call === "string" ? pathsInCommand(call, cwd).reads : readsOf(action, []);
    const around = { home: `${root}/vault/gate`, data: `${holding}/var/state`, cwd, workspace: [cwd] };
    const guarded = guardedNear(reads, JSON.stringify(action.args), around);
    return (gates[cwd] ??= memoryGate(PACK, { cwd })).outcome(action.tool, action.args, guarded ? { guarded } : {});
  }
  const expectAll = (cwd: string, expected: RegExp, calls: Call[]) => {
    for (const call of calls) expect.soft(outcome(cwd, call), JSON.stringify(call)).toMatch(expected);
  };

  it("guards the folders that variables and links have moved", () => {
    expectAll(plain, EXPOSES, [
      ["Grep", { pattern: "a", path: `${root}/vault` }],
      ["Grep", { pattern: "a", path: `${root}/user` }],
      ["Grep", { pattern: "a", path: "../dotfiles" }],
      ["Read", { file_path: `${root}/cluster/admin` }],
      "cat ../dotfiles/ssh/deploy",
      "zip -r a.zip ../vault",
      "cp -r ../holding here",
      "cat ../v*/*/key.json",
      "ln -s ../vault way && cat way/*/*",
      "mv ../vault ../moved",
    ]);
    expectAll(plain, REACHES, [
      ["Read", { file_path: `${root}/vault/gate/key.json` }],
      ["Write", { file_path: `${root}/vault/gate/server.env`, content: "" }],
      ["grep", { pattern: "a", paths: ["../linking/src/way/gate"] }],
      "cat ../holding/var/state/signing-key.pem",
    ]);
    expectAll(plain, /^held/, [`node -e 'console.log(fs.readFileSync("${root}/vault/gate/key.json"))'`]);
    expectAll(plain, /^allowed$/, [["Grep", { pattern: "a" }], "grep -R a .", "tar czf /tmp/a.tgz .", "ls ../vault"]);
  });

  it("guards another project's .env from what reads its folder whole", () => {
    const other = scratchFolder({
      "api/.env": "",
      "api/.gitignore": ".env*\n",
      "loose/.env": "",
      "loose/.gitignore": ".env\n",
      "web/.env.example": "",
      ...Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`many/.env.${at}`, ""])),
      "many/.gitignore": "/.env*\n",
      "many/deep/.env": "",
    });
    sh(other, "git init -q api && git init -q many");
    const gate = memoryGate(PACK, { cwd: "/srv/app" });
    // Scratch space is no other project, so the folder is judged under another name.
    const moved = (call: Call) => {
      const { tool, args } = actionOf(call);
      const reads = typeof call === "string" ? pathsInCommand(call, plain).reads : readsOf({ tool, args }, []);
      const guarded = guardedNear(reads, "", { home: root, cwd: plain, workspace: [plain] });
      const renamed = <T>(value: T): T => JSON.parse(JSON.stringify(value).replaceAll(other, "/srv/other")) as T;
      return gate.outcome(tool, renamed(args), renamed({ guarded }));
    };
    const search = (folder: string, glob?: string): Call => [
      "Grep",
      { pattern: "a", path: `${other}/${folder}`, ...(glob && { glob }) },
    ];
    const whole = [`grep -r KEY ${other}`, `cp -r ${other} here`, `tar cf a.tar ${other}/api`];
    const picked = [`rg -g '*.env' a ${other}`, `grep -r --include='.e?v' a ${other}`, search("api", "*.{ts,env}")];
    for (const call of [...whole, ...picked, search("loose"), search("many"), search("api", "**/*")])
      expect(moved(call), JSON.stringify(call)).toMatch(EXPOSES);
    const quiet = [
      `rg a ${other}/api ${other}/loose`,
      `grep -r a ${other}/web`,
      `grep -rl a ${other}`,
      `grep -r --include=*.ts a ${other}`,
    ];
    for (const call of [...quiet, search("api"), search("api", "*.{ts,tsx}")])
      expect(moved(call), JSON.stringify(call)).toBe("allowed");
  });

  it("guards a link inside the folder that is searched", () => {
    expectAll(linking, EXPOSES, [["Grep", { pattern: "a" }], "grep -R a .", "cat src/*/gate/*", "cp -rL src /tmp/a"]);
    expectAll(linking, /^allowed$/, ["cat src/*.ts", "git add -A"]);
  });

  it("guards a data folder in the project, which git leaves out", () => {
    expect(sh(holding, "git init -q && git add -A && git ls-files").trim()).toBe("src/a.ts");
    expectAll(holding, EXPOSES, [
      ["Grep", { pattern: "PRIVATE", output_mode: "content" }],
      ["read_many_files", { include: ["var/**/*.pem"] }],
      "grep -r PRIVATE",
      "rg -uu PRIVATE",
      "git add -Af",
      "git add --force var",
      "git stash --all",
      "git ls-files -oi --exclude-standard | xargs cat",
      "docker build .",
      "python3 -m http.server",
    ]);
    expectAll(holding, /^allowed$/, [
      ["Grep", { pattern: "a", path: "src" }],
      ["grep_search", { query: "a", includePattern: "src/**" }],
      ["mcp__tracker__search_issues", { query: "a" }],
      "grep -r a src",
      "find . -name '*.ts' | xargs grep a",
      "git grep a",
      "git ls-files -o --exclude-standard | xargs cat",
      "git add -A",
      "ls -R",
    ]);
    rmSync(`${holding}/var/state/.gitignore`);
    expectAll(holding, EXPOSES, ["git add -A", "git add ."]);
  });

  it("guards a backup, whatever its name, and keeps it out of git", async () => {
    const project = scratchFolder({ "src/a.ts": "", "ops/notes.backup": "Plain text." });
    const backups = [`${project}/monday`, `${project}/ops/gate [1].backup`];
    const bytes = gzipSync(JSON.stringify({ format: FORMAT }));
    for (const file of backups) writeFileSync(file, bytes, { mode: 0o600 });
    sh(project, "git init -q");
    expect(backupsBelow(project)).toEqual(backups);
    expectAll(project, REACHES, ["zcat monday", "gzip -dc < 'ops/gate [1].backup'", ["Read", { file_path: "monday" }]]);
    expectAll(project, EXPOSES, ["git add -A", "tar czf /tmp/a.tgz ops", "zcat ops/*.backup"]);

    for (const file of backups) expect(await excludeFromGit(file)).toBe(true);
    expectAll(project, /^allowed$/, ["git add -A", "cat ops/notes.backup", "grep -r a src"]);
    writeFileSync(`${project}/monday.0a1b2c3d.part`, bytes);
    expect(sh(project, "git add -A && git ls-files").trim()).toBe("ops/notes.backup\nsrc/a.ts");
  });

  it("lets ripgrep search a project with the default data folder, which it passes over", async () => {
    await Identity.open(`${plain}/.countersign`, true);
    expectAll(plain, /^allowed$/, ["rg PRIVATE", "rg -n -g '*.pem' PRIVATE ."]);
    expectAll(plain, EXPOSES, ["rg --hidden PRIVATE", "rg -g '*' PRIVATE", "rg -uu PRIVATE", "grep -r PRIVATE"]);
    expectAll(holding, EXPOSES, ["rg PRIVATE"]);
  });
});

it("has the hook guard its own folder and its server's", async () => {
  const deployment = await startDeployment();
  try {
    const { key } = await createAgentKey(deployment.owner, { role: "coding" });
    const { dataDir } = deployment.options;
    const [cwd, vault] = [scratchFolder({ "a.ts": "" }), scratchFolder({ "gate/key.json": "" })];
    const env = { HOME: scratchFolder(), COUNTERSIGN_HOME: `${vault}/gate`, COUNTERSIGN_URL: deployment.url };
    const answer = async (call: Call) => {
      const { tool, args } = actionOf(call);
      const input = JSON.stringify(DIALECTS["claude-code"].call({ session: randomUUID(), cwd }, tool, args));
      const hook = ["hook", "claude-code", "--wait", "0"];
      return (await countersign(hook, { ...env, COUNTERSIGN_KEY: key }, { input, cwd })).stdout;
    };
    expect(existsSync(`${dataDir}/.gitignore`)).toBe(true);
    expect(
      await Promise.all([
        answer(["Grep", { pattern: "a" }]),
        answer(["Grep", { pattern: "a", path: vault }]),
        answer(`cat ${dirname(dataDir)}/*/signing-key.pem`),
        answer(["Read", { file_path: `${dataDir}/signing-key.pem` }]),
      ]),
    ).toEqual([
      "",
      expect.stringContaining(`the gate's keys in ${vault}/gate`),
      expect.stringContaining("the gate's keys in"),
      expect.stringContaining("DENIED"),
    ]);
  } finally {
    await deployment.close();
  }
});
