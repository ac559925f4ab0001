import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { logError } from "../log";

/** How long requests under way get at shutdown, and how long all of it may take. */
const DRAIN_SECONDS = 10;
export const STOP_SECONDS = 20;
const LOOK_MS = 10;

/** Counts requests, not connections: browsers open connections that they never use. */
export class Drain {
  private underWay = 0;
  private stopping = false;
  private readonly answered = (): void => {
    this.underWay--;
  };

  track(outgoing: ServerResponse): void {
    this.underWay++;
    outgoing.on("close", this.answered);
    // Or a busy client would keep its connection, and the server, going.
    if (this.stopping) outgoing.setHeader("connection", "close");
  }

  async finish(): Promise<void> {
    this.stopping = true;
    const deadline = performance.now() + DRAIN_SECONDS * 1000;
    while (this.underWay > 0 && performance.now() < deadline) await sleep(LOOK_MS);
    if (this.underWay > 0) logError("stopping", `Requests cut off after ${DRAIN_SECONDS} seconds: ${this.underWay}.`);
  }
}
