import { join } from "node:path";
import { pause } from "@/lib/base/time";
import { MemoryBacklog, type Backlog, type Notice } from "@/lib/client/agent-run";
import type { Action } from "@/lib/schema/action";
import type { Memos } from "@/server/gateway/pins";
import { Lane } from "@/server/limits/lane";
import { Journal } from "./journal";
import { hooksFolder } from "./options";

/** Two journals of one process tell their files apart by the millisecond. */
const APART_MS = 2;

/** A journal for a process that lives long, and runs several calls at once. */
export class GatewayJournal implements Backlog, Memos {
  /** Why some notice that waits is in memory alone. */
  fault?: unknown;
  private readonly unkept = new MemoryBacklog();
  private written = Promise.resolve();
  /** Two calls that sent together would each send the other's receipt too. */
  private readonly sending = new Lane(1);

  constructor(
    private readonly session: string,
    private readonly key: string,
  ) {}

  keep(notice: Notice, call?: Action): void {
    this.written = this.written.then(async () => {
      try {
        const journal = this.open();
        await journal.prepare(call);
        journal.keep(notice);
      } catch (error) {
        this.fault = error;
        this.unkept.keep(notice);
      }
      await pause(APART_MS);
    });
  }

  drain(send: (notice: Notice) => Promise<void>): Promise<void> {
    return this.sending.run(1, async () => {
      await this.written;
      await this.open().drain(send);
      await this.unkept.drain(send);
      this.fault = undefined;
    });
  }

  sealFor(publicKey: string | undefined): void {
    this.open().sealFor(publicKey);
  }

  recall(name: string): unknown {
    return this.open().recall(name);
  }

  remember(name: string, value: unknown): void {
    try {
      this.open().remember(name, value);
    } catch {
      // No decision rests on a memo.
    }
  }

  /** A journal redacts for one call, as a hook's process needs. */
  private open(): Journal {
    return new Journal(join(hooksFolder(), "sessions"), `${this.session} ${this.key}`, () => this.key);
  }
}
