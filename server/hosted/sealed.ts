import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { and, eq, gt, like, lte, type SQL } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { UNTIL_REVOKED } from "@/lib/base/limits";
import { pause, shifted } from "@/lib/base/time";
import type { Context } from "../context";
import { hideQuery } from "../database-errors";
import { sealed } from "../database/schema";

const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const LEASE_MS = 30_000;
const RETRY_MS = 50;

export type Keeper = Pick<Context, "database" | "identity" | "now">;

/** Values that nodes share through the database, which cannot read them, nor pass one off under another name. */
export class Sealed {
  constructor(private readonly keeper: Keeper) {}

  async get<T>(name: string): Promise<T | undefined> {
    return (await this.select<T>(eq(sealed.name, name)))[0];
  }

  /** `prefix` holds no `%` or `_`. */
  list<T>(prefix: string): Promise<T[]> {
    return this.select(like(sealed.name, `${prefix}%`));
  }

  async set(name: string, value: unknown, lastsMs?: number): Promise<void> {
    const { database, now } = this.keeper;
    const row = { value: this.seal(name, value), expiresAt: lastsMs ? shifted(now(), lastsMs) : UNTIL_REVOKED };
    await database.db.delete(sealed).where(lte(sealed.expiresAt, now())).catch(hideQuery);
    await database.db
      .insert(sealed)
      .values({ name, ...row })
      .onConflictDoUpdate({ target: sealed.name, set: row })
      .catch(hideQuery);
  }

  async delete(name: string): Promise<void> {
    await this.keeper.database.db.delete(sealed).where(eq(sealed.name, name)).catch(hideQuery);
  }

  /** Runs `work` while no other node does under this name. It must end within the lease of 30 seconds. */
  async alone<T>(name: string, work: () => Promise<T>): Promise<T> {
    const { database, now } = this.keeper;
    const mine = { name: `lease ${name}`, value: randomBytes(NONCE_BYTES).toString("hex") };
    for (let tries = LEASE_MS / RETRY_MS; tries > 0; tries--) {
      const row = { ...mine, expiresAt: shifted(now(), LEASE_MS) };
      const taken = await database.db
        .insert(sealed)
        .values(row)
        .onConflictDoUpdate({ target: sealed.name, set: row, setWhere: lte(sealed.expiresAt, now()) })
        .returning({ name: sealed.name })
        .catch(hideQuery);
      if (taken.length > 0) {
        const held = and(eq(sealed.name, mine.name), eq(sealed.value, mine.value));
        return work().finally(() => database.db.delete(sealed).where(held).catch(hideQuery));
      }
      await pause(RETRY_MS);
    }
    throw new Refusal("unavailable", "Another node is busy with this sign-in. Try again.");
  }

  private async select<T>(which: SQL): Promise<T[]> {
    const { database, now } = this.keeper;
    const rows = await database.db
      .select()
      .from(sealed)
      .where(and(which, gt(sealed.expiresAt, now())))
      .catch(hideQuery);
    return rows.flatMap(({ name, value }) => this.open<T>(name, value));
  }

  private seal(name: string, value: unknown): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.keeper.identity.key.sealingKey, nonce).setAAD(Buffer.from(name));
    const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), text]).toString("base64");
  }

  /** A value that was altered counts as absent. */
  private open<T>(name: string, value: string): T[] {
    const bytes = Buffer.from(value, "base64");
    try {
      const [key, nonce] = [this.keeper.identity.key.sealingKey, bytes.subarray(0, NONCE_BYTES)];
      const cipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_BYTES });
      cipher.setAAD(Buffer.from(name)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const text = Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), cipher.final()]);
      return [JSON.parse(text.toString()) as T];
    } catch {
      return [];
    }
  }
}
