import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Lane } from "../limits/lane";
import { read, type Job, type Reading, type Received } from "./read";

/** Reading this much takes about as long as a commit. */
const LONG_CHARS = 64 * 1024;
const IDLE_MS = 30_000;

function lengthOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 1;
  let length = 0;
  for (const [key, item] of Object.entries(value)) length += key.length + lengthOf(item);
  return length;
}

/** Reads long texts on a thread of its own, one at a time, while other callers are answered. It ends when idle. */
export class Reader {
  private readonly lane = new Lane(1);
  private thread?: Worker;
  private idle?: NodeJS.Timeout;

  /** `root` is the package's folder. */
  constructor(private readonly root: string) {}

  async read<R extends Received>(job: Job<R>): Promise<Reading<R>> {
    return lengthOf(job.received) < LONG_CHARS ? read(job) : this.lane.run(1, () => this.readAside(job));
  }

  async close(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    clearTimeout(this.idle);
    await thread?.terminate();
  }

  private async readAside<R extends Received>(job: Job<R>): Promise<Reading<R>> {
    clearTimeout(this.idle);
    const thread = (this.thread ??= new Worker(join(/* turbopackIgnore: true */ this.root, "dist", "reader.js")));
    const answered = new AbortController();
    const ended = async (): Promise<never> => {
      await once(thread, "exit", { signal: answered.signal });
      throw new Error("The reader's thread ended before it had read a text.");
    };
    try {
      thread.postMessage(job);
      const [reading] = (await Promise.race([once(thread, "message", { signal: answered.signal }), ended()])) as [
        Reading<R>,
      ];
      this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
      return reading;
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      answered.abort();
    }
  }
}
