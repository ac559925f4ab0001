import { statfs } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { parse, PGlite, protocol } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";

/** Recovery writes, and may need a new 16 MB segment of the log. */
const ROOM_TO_RECOVER = 32 * 1024 * 1024;

const SETTINGS = [
  // The default method, fdatasync, does nothing under Emscripten.
  "wal_sync_method=fsync",
  // All of it is resident from the start, and the system caches the same files. The default is 128 MB.
  "shared_buffers=16MB",
];

/** The embedded database shares a laptop with its user's work, so its process spares memory. */
const V8_FLAGS = [
  // A hundred times the default. Optimising code that has run only a little takes memory that is never given back.
  "--wasm-tiering-budget=200000000",
  // The heap would otherwise grow to four times what is in use between two collections.
  "--heap-growing-percent=30",
];

// `-F` turns fsync off.
const startParams = [
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...SETTINGS.flatMap((setting) => ["-c", setting]),
];

const BYTEA = 17;
/** As the other driver reads it, and many times faster than PGlite's own parser. */
const parsers = { [BYTEA]: (hex: string): Buffer => Buffer.from(hex.slice(2), "hex") };

/** PostgreSQL ends when it cannot write its log or a checkpoint. PGlite would then hang on the next message. */
class GuardedPGlite extends PGlite {
  fatalError?: Error;
  private readonly statements = new Map<string, string>();

  /** `query` has PostgreSQL parse and plan its statement every time. This keeps it under a name. */
  prepared<T>(text: string, values: (string | null)[]): Promise<T[]> {
    const { serialize } = protocol;
    const send = (...messages: Uint8Array[]): ReturnType<PGlite["execProtocolStream"]> =>
      this.execProtocolStream(Buffer.concat(messages), { syncToFs: false });
    return this._runExclusiveTransaction(async () => {
      await this._checkReady();
      try {
        const name = this.statements.get(text) ?? `statement ${this.statements.size}`;
        if (!this.statements.has(text)) await send(serialize.parse({ name, text }));
        this.statements.set(text, name);
        const bind = serialize.bind({ statement: name, values });
        const answer = await send(bind, serialize.describe({ type: "P" }), serialize.execute({}));
        return parse.parseResults(answer, this.parsers)[0]?.rows as T[];
      } finally {
        // This commits, or ends the transaction that has failed.
        await send(serialize.sync());
      }
    });
  }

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
  const client = new GuardedPGlite({ fs: new DurableFS(folder), startParams, parsers });
  await client.waitReady;
  return client;
}

export type Recovering = Pick<GuardedPGlite, "query" | "prepared" | "transaction" | "close">;

/** PGlite that recovers from its log after such an end, as a server would, once the disk has room. */
export async function startRecovering(folder: string): Promise<Recovering> {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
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
    prepared: async (...statement) => (await running()).prepared(...statement),
    transaction: async (work) => (await running()).transaction(work),
    async close() {
      closed = true;
      await recovering?.catch(() => undefined);
      if (!client.fatalError) await client.close();
    },
  };
}
