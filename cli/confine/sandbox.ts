import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { messageOf } from "@/lib/base/errors";
import type { Destination } from "./connections";
import type { Paths } from "./paths";
import { processesUnder } from "./processes";

type Limits = Paths & {
  /** Reached without asking. Each is a host or a pattern, perhaps with a port. */
  hosts: string[];
  ask: (to: Destination) => Promise<boolean>;
  socatPath?: string;
};

const FROM_TERMINAL = ["SIGINT", "SIGQUIT", "SIGWINCH"] as const;
const SIGNALS = [...FROM_TERMINAL, "SIGTERM", "SIGHUP"] as const;
const INSTALL =
  process.platform === "linux"
    ? 'It needs bubblewrap, socat and ripgrep ("sudo apt-get install bubblewrap socat ripgrep"), and a kernel that allows user namespaces. See docs/confinement.md.'
    : "It needs Linux, WSL 2 or macOS.";

/**
 * Runs a shell script within limits, and gives its exit status. The sandbox is tried first, so that one that cannot
 * start is never taken for a command that failed. With no script, that is all.
 */
export async function confine(script: string | undefined, limits: Limits, env: NodeJS.ProcessEnv): Promise<number> {
  let child: ChildProcess | undefined;
  const stop = (signal: NodeJS.Signals): void => child && pass(signal, child);
  async function start(line: string, stdio: StdioOptions): Promise<ChildProcess> {
    const wrapped = await SandboxManager.wrapWithSandbox(line);
    // Ctrl-C must not reach bubblewrap, whose end kills the command outright.
    return (child = spawn("bash", ["-c", wrapped], { env, stdio, detached: process.platform === "linux" }));
  }

  try {
    try {
      await prepare(limits);
      const trial = await start("true", ["ignore", "ignore", "pipe"]);
      const [complaint] = await Promise.all([trial.stderr && text(trial.stderr), once(trial, "close")]);
      SandboxManager.cleanupAfterCommand();
      if (trial.exitCode !== 0) throw new Error(complaint?.trim());
    } catch (error) {
      throw new Error(`The sandbox cannot start (${messageOf(error)}). ${INSTALL}`, { cause: error });
    }
    if (script === undefined) return 0;
    // The library would close its proxy, though the command may outlive the signal.
    for (const signal of SIGNALS) process.removeAllListeners(signal).on(signal, stop);
    const [code, signal] = (await once(await start(script, "inherit"), "exit")) as [number | null, NodeJS.Signals];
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

async function prepare({ writable, fixed, hidden, hosts, ask, socatPath }: Limits): Promise<void> {
  if (process.platform === "win32") throw new Error("this is Windows");
  // The library only warns where it cannot close Unix sockets, through which a script could reach Docker or a key agent.
  const { errors, warnings } = SandboxManager.checkDependencies();
  if (errors.length + warnings.length > 0) throw new Error([...errors, ...warnings].join(", "));
  await SandboxManager.initialize(
    {
      network: { allowedDomains: hosts, deniedDomains: [] },
      filesystem: { allowWrite: writable, denyWrite: fixed.map((path) => resolve(path)), denyRead: hidden },
      allowPty: true,
      socatPath,
    },
    ask,
  );
}
