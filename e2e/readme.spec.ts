import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Page } from "@playwright/test";
import { claudeLog } from "@/test/claude-log";
import { copyEmbeddedTemplate } from "@/test/embedded-template";
import { DIALECTS } from "@/test/hook-dialects";
import { root, type Deployment } from "./deployment";
import { expect, test } from "./fixtures";
import { hookedAgent } from "./hooked-agent";

/** Each line of a fenced block, and each code span that calls a program, once and without its comment. */
function commandsIn(markdown: string): string[] {
  const shown = markdown.matchAll(/^```\w*\n([^]*?)^```|`((?:npm|npx|node|git|countersign) [^`]+)`/gm);
  const lines = [...shown].flatMap(([, block, span]) => block?.split(/(?<!\\)\n/) ?? span.replaceAll("\n", " "));
  return [...new Set(lines.map((line) => line.replace(/(^|\s)#.*/, "").trim()).filter(Boolean))];
}

/** The README's reader: one terminal, with a home and global packages of its own, and no network. */
class Reader {
  readonly env: Record<string, string>;

  constructor(
    readonly deployment: Deployment,
    readonly page: Page,
  ) {
    const { folder, port, options } = deployment;
    const prefix = path.join(folder, "global");
    this.env = {
      ...options.env,
      PATH: [path.join(prefix, "bin"), options.env.PATH].join(path.delimiter),
      PORT: String(port),
      COUNTERSIGN_DATA: path.join(folder, "data"),
      npm_config_prefix: prefix,
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
    };
  }

  start(command: string, cwd: string) {
    return spawn("sh", ["-c", `exec ${command}`], { cwd, env: this.env, stdio: ["ignore", "pipe", "inherit"] });
  }

  async run(command: string, cwd = this.deployment.workspace) {
    const child = this.start(command, cwd);
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
    expect(code, `${command}\n${output}`).toBe(0);
    return output;
  }

  /** Where the reader works alone, apart from the server that they run themselves. */
  get ownHome() {
    return path.join(this.deployment.folder, "alone");
  }

  runAlone(command: string) {
    return this.run(`env COUNTERSIGN_HOME=${this.ownHome} COUNTERSIGN_PASSPHRASE=typed-by-the-reader ${command}`);
  }

  /** The README has this done under Settings. */
  async agentKey(role: string): Promise<string> {
    return JSON.parse((await this.deployment.cli("key", "create", "--role", role, "--json")).stdout).key;
  }
}

type Trial = (command: string, reader: Reader) => Promise<void>;

/** How each command is run, and what must come of it, in the order that the reader needs them. */
const TRIALS: [RegExp, Trial][] = [
  [
    // With no network, it can only check the lock file against the package.
    /^npm ci$/,
    async (command, reader) => {
      const clone = path.join(reader.deployment.folder, "clone");
      await mkdir(clone);
      for (const name of ["package.json", "package-lock.json"])
        await copyFile(path.join(root, name), path.join(clone, name));
      await reader.run(`${command} --dry-run --ignore-scripts`, clone);
    },
  ],
  [
    /^npm link$/,
    async (command, reader) => {
      await reader.run(command, root);
      expect(await reader.run("countersign --help")).toContain("Usage: countersign");
    },
  ],
  [
    /^countersign replay /,
    async (command, reader) => {
      const project = path.join(reader.env.HOME, ".claude/projects/-home-ada-shop");
      await mkdir(project, { recursive: true });
      await writeFile(path.join(project, "one.jsonl"), claudeLog(["ls", "git push --force origin main"]));
      const [opening] = /countersign replay .*/.exec(await reader.run(command))!;
      expect(await reader.run(opening)).toMatch(/git push --force origin main[^]*would have held it/);
    },
  ],
  [
    /^countersign connect /,
    async (command, reader) => {
      const { page } = reader;
      await copyEmbeddedTemplate(path.join(reader.ownHome, "server"));
      await page.goto(/http\S+\/join#\S+/.exec(await reader.runAlone(command))![0]);
      await page.getByRole("radio", { name: /this browser/i }).check();
      await page.getByRole("button", { name: "Create my key" }).click();
      await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
    },
  ],
  [
    /^countersign approve$/,
    async (command, reader) => {
      const cwd = reader.deployment.workspace;
      const { hooks } = JSON.parse(await readFile(path.join(cwd, ".claude/settings.local.json"), "utf8"));
      const hook = spawn(hooks.PreToolUse[0].hooks[0].command, { shell: true, cwd, env: reader.env as never });
      const push = { command: "git push --force origin main" };
      hook.stdin.end(JSON.stringify(DIALECTS["claude-code"].call({ session: "first", cwd }, "Bash", push)));
      const answer = Promise.all([text(hook.stdout), once(hook, "close")]);
      await expect(reader.page.getByText(push.command).first()).toBeVisible();
      await reader.runAlone(`${command} --yes`);
      expect(await answer).toEqual(["", [0, null]]);
      await reader.page.goto("about:blank");
      expect(await reader.runAlone("countersign disconnect claude-code")).toContain("it is stopped");
    },
  ],
  [
    /^npm start$/,
    async (command, reader) => {
      await reader.deployment.adopt(reader.start(command, root));
      await reader.deployment.stop("SIGTERM");
    },
  ],
  [
    /^countersign serve$/,
    async (command, reader) => {
      const { deployment } = reader;
      await deployment.adopt(reader.start(command, deployment.workspace));
      expect((await fetch(deployment.setupLink)).headers.get("content-type")).toContain("text/html");
      const code = decodeURIComponent(new URL(deployment.setupLink).hash.slice(1));
      await deployment.cli("login", "--url", deployment.url, "--code", code, "--name", "Reader");
    },
  ],
  [
    // This test is part of it, so only its first stage can run here.
    /^npm test$/,
    async (command, reader) => void (await reader.run(`${command} -- build`, root)),
  ],
  [
    /^export COUNTERSIGN_/,
    async (command, reader) => {
      const key = await reader.agentKey("filesystem");
      const filled = command.replace("http://localhost:3000", reader.deployment.url).replace("csk_…", key);
      const printed = await reader.run(`sh -c '${filled}; env'`);
      for (const [, name, value] of printed.matchAll(/^(COUNTERSIGN_\w+)=(.*)$/gm)) reader.env[name] = value;
      expect(reader.env.COUNTERSIGN_KEY).toBe(key);
    },
  ],
  [
    /^countersign mcp /,
    async (command, { env, deployment }) => {
      await symlink(deployment.workspace, path.join(env.HOME, "project"));
      const file = path.join(deployment.workspace, "notes.txt");
      const client = new Client({ name: "reader", version: "1" });
      // In Countersign's folder, npx finds the server installed.
      await client.connect(
        new StdioClientTransport({ command: "sh", args: ["-c", `exec ${command}`], env, cwd: root }),
      );
      try {
        await writeFile(file, "first");
        const overwritten = client.callTool({ name: "write_file", arguments: { path: file, content: "second" } });
        const held = async () => JSON.parse((await deployment.cli("inbox", "--json")).stdout).cases[0]?.id;
        await expect.poll(held).toBeDefined();
        expect(await readFile(file, "utf8")).toBe("first");
        await deployment.cli("approve", (await held())!, "--yes");
        await overwritten;
        expect(await readFile(file, "utf8")).toBe("second");
      } finally {
        await client.close();
      }
    },
  ],
  [
    /^countersign run$/,
    async (command, reader) => {
      const key = await reader.agentKey("coding");
      const canStart =
        spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).status === 0;
      const child = reader.start(
        `env COUNTERSIGN_KEY=${key} ${command} -- touch built.txt`,
        reader.deployment.workspace,
      );
      const [code] = await once(child, "close");
      // Where this machine allows no sandbox, the command must not run at all.
      expect([code === 0, existsSync(path.join(reader.deployment.workspace, "built.txt"))]).toEqual([
        canStart,
        canStart,
      ]);
    },
  ],
  [
    /^countersign undo$/,
    async (command, reader) => {
      const key = await reader.agentKey("coding");
      const agent = hookedAgent(reader.deployment, key);
      const draft = path.join(reader.deployment.workspace, "draft.md");
      agent.write({ "tidy.sh": "rm draft.md\n" });
      agent.commit();
      agent.write({ "draft.md": "Never committed." });
      await agent.run("sh tidy.sh");
      await expect(readFile(draft)).rejects.toThrow("ENOENT");
      await reader.run(`env COUNTERSIGN_KEY=${key} ${command} --yes`);
      expect(await readFile(draft, "utf8")).toBe("Never committed.");
    },
  ],
];

/** install.spec.ts installs a tarball. A git URL takes a whole build, and CONTRIBUTING.md has it tried for each release. */
const TRIED_ELSEWHERE = ["npm install --global ./countersign-*.tgz", "npm pack git+URL"];

test.use({ started: false, embedded: true });

test("the README's commands", async ({ deployment, page }) => {
  const shown = commandsIn(readFileSync(path.join(root, "README.md"), "utf8"));
  const commands = shown.filter((command) => !TRIED_ELSEWHERE.includes(command));
  const trialOf = (command: string) => TRIALS.find(([pattern]) => pattern.test(command))?.[1];
  expect(
    commands.filter((command) => !trialOf(command)),
    "commands that nothing here runs",
  ).toEqual([]);
  const unused = TRIALS.filter(([, trial]) => !commands.map(trialOf).includes(trial));
  expect(
    unused.map(([pattern]) => pattern.source),
    "commands that the README no longer shows",
  ).toEqual([]);

  const reader = new Reader(deployment, page);
  try {
    for (const [pattern, trial] of TRIALS) {
      for (const command of commands.filter((one) => pattern.test(one)))
        await test.step(command, () => trial(command, reader));
    }
  } finally {
    // npm passes this signal on to the server, as it could not pass SIGKILL.
    await deployment.stop("SIGTERM");
  }
});
