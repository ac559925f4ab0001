import { statfs } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";

/** Recovery writes, and may need a new 16 MB segment of the log. */
const ROOM_TO_RECOVER = 32 * 1024 * 1024;

// `-F` turns fsync off, and the default method, fdatasync, does nothing under Emscripten.
const startParams = [...PGlite.defaultStartParams.filter((param) => param !== "-F"), "-c", "wal_sync_method=fsync"];

/** PostgreSQL ends when it cannot write its log or a checkpoint. PGlite would then hang on the next message. */
class GuardedPGlite extends PGlite {
  fatalError?: Error;

  override async execProtocolStream(
    ...message: Parameters<PGlite["execProtocolStream"]>
  ): ReturnType<PGlite["execProtocolStream"]> {
    if (this.fatalError) throw this.fatalError;
    try {
      return await super.execProtocolStream(...message);
    } catch (error) {
      const { severity } = error as { severity?: string };
      if (severity === "PANIC" || severity === "FATAL") {
        this.fatalError = error as Error;
        await this.fs?.closeFs();
      }
      throw error;
    }
  }
}

async function start(folder: string): Promise<GuardedPGlite> {
  const client = new GuardedPGlite({ fs: new DurableFS(folder), startParams });
  await client.waitReady;
  return client;
}

export type Recovering = Pick<PGlite, "query" | "transaction" | "close">;

/** PGlite that recovers from its log after such an end, as a server would, once the disk has room. */
export async function startRecovering(folder: string): Promise<Recovering> {
  let client = await start(folder);
  let recovering: Promise<GuardedPGlite> | undefined;
  let closed = false;

  async function recover(): Promise<GuardedPGlite> {
    const { bavail, bsize } = await statfs(folder);
    if (bavail * bsize < ROOM_TO_RECOVER) throw new Error("it has stopped, and needs 32 MB of free disk to recover");
    return (client = await start(folder));
  }

  const running = (): GuardedPGlite | Promise<GuardedPGlite> =>
    client.fatalError && !closed ? (recovering ??= recover().finally(() => (recovering = undefined))) : client;

  return {
    query: async (...query) => (await running()).query(...query),
    transaction: async (work) => (await running()).transaction(work),
    async close() {
      closed = true;
      await recovering?.catch(() => undefined);
      if (!client.fatalError) await client.close();
    },
  };
}
