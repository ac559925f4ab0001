import { statfs } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";

/** Recovery writes, and may need a new 16 MB segment of the log. */
const ROOM_TO_RECOVER = 32 * 1024 * 1024;

// `-F` turns fsync off, and the default method, fdatasync, does nothing under Emscripten.
const startParams = [...PGlite.defaultStartParams.filter((param) => param !== "-F"), "-c", "wal_sync_method=fsync"];

/** PostgreSQL ends when it cannot write its log or a checkpoint. PGlite would then spin for ever on the next message. */
class Mortal extends PGlite {
  death?: Error;

  override async execProtocolStream(
    ...message: Parameters<PGlite["execProtocolStream"]>
  ): ReturnType<PGlite["execProtocolStream"]> {
    if (this.death) throw this.death;
    try {
      return await super.execProtocolStream(...message);
    } catch (error) {
      const { severity } = error as { severity?: string };
      if (severity === "PANIC" || severity === "FATAL") {
        this.death = error as Error;
        await this.fs?.closeFs();
      }
      throw error;
    }
  }
}

async function start(folder: string): Promise<Mortal> {
  const client = new Mortal({ fs: new DurableFS(folder), startParams });
  await client.waitReady;
  return client;
}

export type Reviving = Pick<PGlite, "query" | "transaction" | "close">;

/** PGlite that recovers from its log after such an end, as a server would, once the disk has room. */
export async function startReviving(folder: string): Promise<Reviving> {
  let client = await start(folder);
  let reviving: Promise<Mortal> | undefined;
  let closed = false;

  async function revive(): Promise<Mortal> {
    const { bavail, bsize } = await statfs(folder);
    if (bavail * bsize < ROOM_TO_RECOVER) throw new Error("it has stopped, and needs 32 MB of free disk to recover");
    return (client = await start(folder));
  }

  const alive = (): Mortal | Promise<Mortal> =>
    client.death && !closed ? (reviving ??= revive().finally(() => (reviving = undefined))) : client;

  return {
    query: async (...query) => (await alive()).query(...query),
    transaction: async (work) => (await alive()).transaction(work),
    async close() {
      closed = true;
      await reviving?.catch(() => undefined);
      if (!client.death) await client.close();
    },
  };
}
