import { execFile, spawn, type ChildProcess, type ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Readable } from "node:stream";
import { THRIFTY } from "@/scripts/node-flags";
import { TEST_PATH } from "@/test/command-line";
import { copyEmbeddedTemplate } from "@/test/embedded-template";
import { freePort } from "@/test/free-port";
import { createDatabase } from "@/test/postgres-server";

export const root = path.resolve(import.meta.dirname, "..");
export const countersign = path.join(root, "bin/countersign.js");

export type Exit = { code: number; stdout: string; stderr: string };

/** The real server on a free port, with a data folder, a home and a workspace that only this test uses. */
export class Deployment {
  setupLink = "";
  /** The command that `start` and `cli` run. */
  program = countersign;
  private server?: ChildProcess;

  private constructor(
    readonly folder: string,
    readonly port: number,
    private readonly database: { DATABASE_URL?: string },
  ) {}

  static async create({ embedded = true, migrated = false } = {}) {
    const folder = await realpath(await mkdtemp(path.join(tmpdir(), "countersign-")));
    await Promise.all(["data", "home", "project"].map((name) => mkdir(path.join(folder, name))));
    const server = embedded ? undefined : process.env.E2E_POSTGRES_URL;
    if (!server) await copyEmbeddedTemplate(path.join(folder, "data"));
    const template = migrated ? process.env.E2E_MIGRATED_DATABASE : undefined;
    const database = server ? { DATABASE_URL: await createDatabase(server, template) } : {};
    return new Deployment(folder, await freePort(), database);
  }

  get url() {
    return `http://localhost:${this.port}`;
  }

  get workspace() {
    return path.join(this.folder, "project");
  }

  /** Nothing else is inherited, so that no setting of the developer's reaches a test. */
  get options() {
    const home = path.join(this.folder, "home");
    const env = { PATH: TEST_PATH, HOME: home, COUNTERSIGN_HOME: path.join(home, ".countersign") };
    return {
      cwd: this.folder,
      env: { ...env, COUNTERSIGN_DESKTOP: "off", COUNTERSIGN_LOOK_UP: "off", NODE_ENV: "production" as const },
    };
  }

  async start(settings: Record<string, string> = {}) {
    const args = [...THRIFTY, this.program, "serve", "--port", String(this.port), "--data", "data"];
    const env = { ...this.options.env, ...this.database, ...settings };
    await this.adopt(spawn(process.execPath, args, { ...this.options, env, stdio: ["ignore", "pipe", "inherit"] }));
  }

  /** Takes over a process that is starting the server, and waits until it serves. */
  async adopt(server: ChildProcessByStdio<null, Readable, null>) {
    this.server = server;
    const printed = await new Promise<string>((resolve, reject) => {
      let output = "";
      server.stdout.on("data", (chunk) => {
        output += chunk;
        if (output.includes("is serving at")) resolve(output);
      });
      server.once("exit", (code) => reject(new Error(`The server exited with ${code}.`)));
    });
    this.setupLink = /http\S+\/join#\S+/.exec(printed)?.[0] ?? "";
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.server?.kill(signal)) await once(this.server, "exit");
  }

  async remove() {
    await this.stop("SIGKILL");
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs a Node script to its end, whatever its exit code. */
  run(script: string, ...args: string[]) {
    return new Promise<Exit>((resolve) => {
      const child = execFile(process.execPath, [...THRIFTY, script, ...args], this.options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode ?? -1, stdout, stderr }),
      );
    });
  }

  cli(...args: string[]) {
    return this.run(this.program, ...args);
  }
}
