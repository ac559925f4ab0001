import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Proxy } from "./proxy";

/** One `countersign serve` process after another, on one data folder. */
export class Node {
  url = "";
  /** How often it ended without being told to. */
  crashes = 0;
  log = "";
  private child?: ChildProcess;
  private skewed = 0;

  constructor(
    readonly dataDir: string,
    private readonly env: Record<string, string>,
    readonly proxy?: Proxy,
  ) {}

  async start(): Promise<void> {
    const child = fork("bin/countersign.js", ["serve", "--json", "--no-pages", "--port=0", `--data=${this.dataDir}`], {
      execArgv: ["--require", "./chaos/skew.cjs"],
      env: {
        ...this.env,
        PATH: process.env.PATH,
        DATABASE_URL: this.proxy?.url,
        CHAOS_SKEW: String(this.skewed),
      } as never,
      silent: true,
      // Ctrl-C is for the run alone. The preloaded module ends a node whose parent has gone.
      detached: true,
    });
    this.child = child;
    child.stderr?.on("data", (chunk) => (this.log = (this.log + chunk).slice(-20_000)));
    const ended = once(child, "close").then(() => {
      if (this.child === child) this.crashes++;
      return ["{}"];
    });
    const [line] = await Promise.race([once(createInterface(child.stdout!), "line"), ended]);
    this.url = JSON.parse(line).url;
    if (!this.url) throw new Error(`A node did not start.\n${this.log}`);
  }

  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    // Its port is free for anyone now, and nothing listens on port 0.
    this.url = "http://127.0.0.1:0";
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  freeze(on: boolean): void {
    this.child?.kill(on ? "SIGSTOP" : "SIGCONT");
  }

  /** It lasts over restarts. */
  skew(milliseconds: number): void {
    this.skewed = milliseconds;
    this.child?.send(milliseconds);
  }
}
