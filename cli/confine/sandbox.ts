import { spawn, spawnSync, type ChildProcess, type IOType } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { messageOf } from "@/lib/base/errors";
import type { Destination } from "./connections";
import { guardsIn, keepGuards, type Keeper } from "./guards";
import type { Paths } from "./paths";
import { processesUnder } from "./processes";

type Limits = Paths &
  Keeper & {
    root: string;
    /** See `frameOf`. */
    frame: string[];
    /** Reached without asking. Each is a host or a pattern, perhaps with a port. */
    hosts: string[];
    ask: (to: Destination) => Promise<boolean>;
  };

const IS_LINUX = process.platform === "linux";
const FROM_TERMINAL = ["SIGINT", "SIGQUIT", "SIGWINCH"] as const;
const SIGNALS = [...FROM_TERMINAL, "SIGTERM", "SIGHUP"] as const;
const INSTALL = IS_LINUX
  ? 'It needs bubblewrap, socat and ripgrep ("sudo apt-get install bubblewrap socat ripgrep"), and a kernel that allows user namespaces. See docs/confinement.md.'
  : "It needs Linux, WSL 2 or macOS.";

/**
 * Runs a shell script within limits, and gives its exit status. The sandbox is tried first, so that one that cannot
 * start is never taken for a command that failed. With no script, that is all.
 */
export async function confine(script: string | undefined, limits: Limits, env: NodeJS.ProcessEnv): Promise<number> {
  let child: ChildProcess | undefined;
  const stop = (signal: NodeJS.Signals): void => child && pass(signal, child);
  async function start(line: string, stdio: IOType[]): Promise<ChildProcess> {
    const wrapped = await SandboxManager.wrapWithSandbox(line);
    // Ctrl-C must not reach bubblewrap, whose end kills the command outright.
    child = spawn("bash", ["-c", wrapped], { env, stdio: IS_LINUX ? [...stdio, "pipe"] : stdio, detached: IS_LINUX });
    (child.stdio[3] as Writable | undefined)
      ?.on("error", () => undefined)
      .end(limits.frame.map((word) => `${word}\0`).join(""));
    return child;
  }

  try {
    let mounts;
    try {
      await prepare(limits);
      const trial = await start(IS_LINUX ? "cat /proc/self/mountinfo" : "true", ["ignore", "pipe", "pipe"]);
      const outputs = [trial.stdout, trial.stderr].map(async (stream) => (stream ? text(stream) : ""));
      const [[table, complaint]] = await Promise.all([Promise.all(outputs), once(trial, "close")]);
      mounts = table;
      SandboxManager.cleanupAfterCommand();
      if (trial.exitCode !== 0) throw new Error(complaint?.trim());
    } catch (error) {
      throw new Error(`The sandbox cannot start (${messageOf(error)}). ${INSTALL}`, { cause: error });
    }
    if (script === undefined) return 0;
    // The library would close its proxy, though the command may outlive the signal.
    for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, stop);
    const guards = guardsIn(mounts ?? "", limits);
    const sandbox = await start(script, ["inherit", "inherit", "inherit"]);
    const ended = new AbortController();
    const exit = once(sandbox, "exit").finally(() => ended.abort());
    if (IS_LINUX && sandbox.pid !== undefined)
      await keepGuards(sandbox.pid, guards, limits, ended.signal).catch(async (error: unknown) => {
        sandbox.kill("SIGKILL");
        await exit;
        // The client had no time to put the terminal back.
        if (process.stdin.isTTY) spawnSync("stty", ["sane"], { stdio: "inherit" });
        throw new Error(`The sandbox was ended. ${messageOf(error)}`, { cause: error });
      });
    const [code, signal] = (await exit) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    await SandboxManager.reset();
  }
}

/** Bubblewrap passes no signal on. What a terminal sends goes to the command's children too, as it would outside. */
function pass(signal: NodeJS.Signals, sandbox: ChildProcess): void {
  const inside = sandbox.pid === undefined ? [] : processesUnder(sandbox.pid);
  // In the first namespace the second process is the library's shell, and in the next it is the command.
  const [command] = inside.filter(({ pids }) => pids.length > 1 && pids.at(-1) === 2).slice(1, 2);
  if (!command) return void sandbox.kill(signal);
  const group = inside.filter(
    ({ pids, group }) => pids.length >= command.pids.length && pids.at(-1) !== 1 && group === command.group,
  );
  for (const { pid } of FROM_TERMINAL.some((one) => one === signal) ? group : [command]) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended meanwhile.
    }
  }
}

async function prepare({ root, writable, fixed, hidden, copied, hosts, ask }: Limits): Promise<void> {
  if (process.platform === "win32") throw new Error("this is Windows");
  // The library only warns where it cannot close Unix sockets, through which a script could reach Docker or a key agent.
  const { errors, warnings } = SandboxManager.checkDependencies();
  if (errors.length + warnings.length > 0) throw new Error([...errors, ...warnings].join(", "));
  await SandboxManager.initialize(
    {
      network: { allowedDomains: hosts, deniedDomains: [] },
      filesystem: {
        // Only the frame can put a copy in a file's place.
        allowWrite: [...writable, ...(IS_LINUX ? copied : [])],
        denyWrite: [...fixed, ...(IS_LINUX ? [] : copied)].map((path) => resolve(path)),
        // The library has no escape for its wildcards, but `?` matches each of them.
        denyRead: hidden.map((path) => path.replace(/[*[\]]/g, "?")),
      },
      allowPty: true,
      socatPath: join(root, "bin", "detached-socat.sh"),
      bwrapPath: join(root, "bin", "framed-bwrap.sh"),
    },
    ask,
  );
}
