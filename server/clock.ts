import { sql } from "drizzle-orm";
import type { Database } from "./database/database";
import { readTip } from "./ithz/tree";

const SET_EVERY_MS = 5000;
/** An answer that took longer says too little about when it was given. */
const SLOWEST_READING_MS = 1000;
/** While the ledger is ahead of the true time, the clock runs this fast, until the true time has caught up. */
const SLOWED = 0.9;

/** A time, and the monotonic clock's reading at that time. */
type Mark = { time: number; at: number };

/**
 * The time of every decision. On PostgreSQL it is the database's, so nodes agree whatever their own clocks say.
 * It never goes back, which would revive what has expired, and never stands still, which would let nothing expire.
 */
export class Clock {
  private reading?: Mark;
  private floor: Mark = { time: 0, at: 0 };

  private constructor(private readonly database: Database) {}

  static async start(database: Database, until: AbortSignal): Promise<Clock> {
    const clock = new Clock(database);
    await clock.set();
    // Through an outage it runs on from its last reading. Housekeeping reports the outage.
    const setting = setInterval(() => void clock.set().catch(() => undefined), SET_EVERY_MS).unref();
    until.addEventListener("abort", () => clearInterval(setting));
    return clock;
  }

  readonly now = (): string => {
    const at = performance.now();
    const time = this.reading ? this.reading.time + (at - this.reading.at) : Date.now();
    return new Date(this.raise(time, at)).toISOString();
  };

  private raise(time: number, at: number): number {
    this.floor = { time: Math.max(time, this.floor.time + (at - this.floor.at) * SLOWED), at };
    return this.floor.time;
  }

  private async set(): Promise<void> {
    const { size, time } = await readTip(this.database);
    if (size > 0) this.raise(Date.parse(time), performance.now());
    if (this.database.kind === "embedded") return;
    const asked = performance.now();
    const [row] = await this.database.rows<{ time: number }>(
      sql`select (extract(epoch from clock_timestamp()) * 1000)::float8 as time`,
    );
    const at = performance.now();
    if (row && (!this.reading || at - asked < SLOWEST_READING_MS)) this.reading = { time: row.time, at };
  }
}
