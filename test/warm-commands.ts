import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Socket } from "node:net";
import path from "node:path";
import { THRIFTY } from "@/scripts/node-flags";

export type Ended = { code: number | null; stdout: string; stderr: string };
type Command = { bin: string; args: string[]; env: Record<string, string>; cwd: string };

/** A process that runs one command after another. */
class WarmProcess {
  private readonly child = fork(path.resolve("test/warm-process.js"), { execArgv: THRIFTY, env: {}, silent: true });
  private readonly closed = once(this.child, "close");
  private readonly streams = [this.child.stdout, this.child.stderr] as Socket[];

  constructor() {
    this.child.stdin?.end();
  }

  get isAlive() {
    return this.child.connected;
  }

  async run(command: Command): Promise<Ended> {
    const end = randomUUID();
    const handles = [this.child, this.child.channel, ...this.streams];
    for (const handle of handles) handle?.ref();
    this.child.send({ ...command, end });
    const [[stdout, code], [stderr]] = await Promise.all(this.streams.map((stream) => readUntil(stream, end)));
    // A command may end the process itself.
    if (code === undefined) return { code: (await this.closed)[0], stdout, stderr };
    for (const handle of handles) handle?.unref();
    return { code: Number(code), stdout, stderr };
  }
}

/** The text before the mark, and the rest of the mark's line. Without a mark, all the text. */
function readUntil(stream: Socket, mark: string) {
  return new Promise<string[]>((resolve) => {
    let text = "";
    const done = () => {
      stream.off("data", take).off("close", done);
      resolve(text.split(mark));
    };
    const take = (chunk: string) => {
      text += chunk;
      if (text.endsWith("\n") && text.slice(-2 * mark.length).includes(mark)) done();
    };
    stream.setEncoding("utf8").on("data", take).on("close", done);
  });
}

/** A process remembers the keys that it has encrypted, so it only ever meets one passphrase. */
const idle = new Map<string | undefined, WarmProcess[]>();

/** Most of a short command's time goes on loading its code, so the tests of one file share that. */
export async function runWarm(command: Command): Promise<Ended> {
  const passphrase = command.env.COUNTERSIGN_PASSPHRASE;
  const waiting = idle.get(passphrase) ?? [];
  idle.set(passphrase, waiting);
  const warm = waiting.pop() ?? new WarmProcess();
  const ended = await warm.run(command);
  if (warm.isAlive) waiting.push(warm);
  return ended;
}
