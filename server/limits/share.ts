import { pause } from "@/lib/base/time";
import { Refusal } from "@/lib/base/errors";
import {
  BUFFERED_BYTES,
  HUGE_BYTES,
  LARGE_AT_ONCE_BYTES,
  MAX_REST_MS,
  SMALL_AT_ONCE,
  SMALL_BYTES,
} from "@/lib/base/limits";
import type { LimitSettings } from "../settings/limits";
import { Lane } from "./lane";
import { Rate } from "./rate";

const NOUNS = { requests: "requests under way", waits: "open waits", streams: "open streams" };

/** Fills the body of a request, and tells `count` the size of each piece before it keeps it. */
type Read = (count: (bytes: number) => void) => Promise<Uint8Array>;

const slowDown = (limit: string): Refusal =>
  new Refusal("rate_limited", `One caller may have at most ${limit}. Nothing was done; try again shortly.`);

/** What one agent key or one person may take of a node. */
export class Share {
  private readonly rate: Rate;
  private readonly open = { requests: 0, waits: 0, streams: 0 };
  private readonly small = new Lane(SMALL_AT_ONCE);
  private readonly large = new Lane(LARGE_AT_ONCE_BYTES);
  private readonly huge = new Lane(1);
  private restsUntil = 0;
  private buffered = 0;

  constructor(private readonly limits: LimitSettings) {
    this.rate = new Rate(limits.perSecond, limits.perSecond);
  }

  /** Reads the body first, so that a slow one holds no turn, and leaves even its parsing until the turn has come. */
  async request<T>(read: Read | undefined, work: (body?: Uint8Array) => T | Promise<T>, rests = true): Promise<T> {
    this.admit("requests");
    this.open.requests++;
    let size = 0;
    try {
      const body = await read?.((bytes) => {
        if (this.buffered + bytes > BUFFERED_BYTES) throw slowDown(`${BUFFERED_BYTES} bytes of bodies under way`);
        this.buffered += bytes;
        size += bytes;
      });
      if (size > HUGE_BYTES) return await this.huge.run(1, () => (rests ? this.rested(() => work(body)) : work(body)));
      return await (size > SMALL_BYTES ? this.large.run(size, () => work(body)) : this.small.run(1, () => work(body)));
    } finally {
      this.buffered -= size;
      this.open.requests--;
    }
  }

  /** A wait is idle, so it takes no turn. */
  async wait<T>(work: () => Promise<T>): Promise<T> {
    this.admit("waits");
    this.open.waits++;
    try {
      return await work();
    } finally {
      this.open.waits--;
    }
  }

  /** Counts from the first read, since a generator that is never read never ends either. */
  stream(chunks: AsyncIterable<string>): AsyncIterable<string> {
    this.requireRoom("streams");
    const { open } = this;
    return (async function* () {
      open.streams++;
      try {
        yield* chunks;
      } finally {
        open.streams--;
      }
    })();
  }

  /** Pauses for as long as the last huge body took, which leaves the node to other callers for half of the time. */
  private async rested<T>(work: () => T | Promise<T>): Promise<T> {
    const rest = this.restsUntil - performance.now();
    if (rest > 0) await pause(rest);
    const began = performance.now();
    try {
      return await work();
    } finally {
      const ended = performance.now();
      this.restsUntil = ended + Math.min(ended - began, MAX_REST_MS);
    }
  }

  private admit(kind: keyof typeof NOUNS): void {
    const now = performance.now();
    if (this.rate.wait(now) > 0) throw slowDown(`${this.limits.perSecond} requests a second`);
    this.requireRoom(kind);
    this.rate.spend(now);
  }

  private requireRoom(kind: keyof typeof NOUNS): void {
    if (this.open[kind] >= this.limits[kind]) throw slowDown(`${this.limits[kind]} ${NOUNS[kind]}`);
  }
}
