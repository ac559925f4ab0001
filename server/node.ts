import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { keyPairFromCode, newInvitationCode } from "@/lib/authority/keys";
import type { Backlog } from "@/lib/client/agent-run";
import { joinLink } from "@/lib/client/signing";
import { Clock } from "./clock";
import type { Context } from "./context";
import { Court } from "./court/court";
import type { Database } from "./database/database";
import { openDatabase } from "./database/open";
import { Hosted } from "./hosted/hosted";
import { readUpstreams } from "./settings/upstreams-file";
import { keepHouse } from "./housekeeping";
import { Checkpoints } from "./ithz/checkpoints";
import { Traffic } from "./limits/traffic";
import { logError, setLogLevel } from "./log";
import { startNotifier } from "./notify/notifier";
import { openLedger } from "./open-ledger";
import { Reader } from "./reader/reader";
import type { Env } from "./settings/env";
import { readSettings } from "./settings/settings";
import { readRiskyCalls } from "./risky-calls";
import { readShippedPacks } from "./shipped-packs";
import { lapseSilent, watchProvider } from "./sso/watch";

export type NodeOptions = {
  /** The package's folder, which holds `packs` and `drizzle`. */
  root: string;
  dataDir: string;
  publicUrl: string;
  databaseUrl?: string;
  setupCode?: string;
  /** Where the settings are read from: the process's environment by default. */
  env?: Env;
  now?: () => string;
};

export type Node = {
  context: Context;
  setupLink: string | null;
  /** Releases waiters at once. The database stays open until `answered` resolves. */
  close: (answered?: () => Promise<void>) => Promise<void>;
};

/** Everything but the listening socket. */
export async function startNode(options: NodeOptions): Promise<Node> {
  const { root, dataDir, databaseUrl } = options;
  const database = await openDatabase({
    url: databaseUrl,
    dataDir,
    migrations: join(root, "drizzle"),
    impatient: true,
  });
  const shutdown = new AbortController();
  try {
    return await assemble(database, options, shutdown);
  } catch (error) {
    shutdown.abort();
    await database.close();
    throw error;
  }
}

async function assemble(database: Database, options: NodeOptions, shutdown: AbortController): Promise<Node> {
  const { root, dataDir, publicUrl, env = process.env } = options;
  const now = options.now ?? (await Clock.start(database, shutdown.signal)).now;
  const settings = readSettings(env);
  setLogLevel(settings.operations.logLevel);
  const named = await readUpstreams(env, dataDir);
  const shipped = await readShippedPacks(root);
  const { identity, store, firstOwner } = await openLedger(database, { shipped, dataDir, env, now });
  const backlogs = new Map<string, Backlog>();
  const node = { database, identity, now, publicUrl };
  const upstreams = new Map(named.map((settings) => [settings.name, new Hosted(settings, backlogs, node)]));

  const setupCode = firstOwner === null ? options.setupCode?.trim() || newInvitationCode() : null;
  setMaxListeners(0, shutdown.signal);
  const checkpoints = new Checkpoints(store, identity, now);
  const setupKey = setupCode === null ? null : keyPairFromCode(setupCode).key.publicKey;
  const context = {
    database,
    store,
    identity,
    checkpoints,
    court: new Court({ store, settings, now, closing: shutdown.signal }),
    traffic: new Traffic(settings.limits),
    reader: new Reader(root),
    publicUrl,
    setupKey,
    settings,
    shipped,
    risky: await readRiskyCalls(root),
    upstreams,
    now,
    closing: shutdown.signal,
  };
  // Time has passed while no node ran, and nobody may be served on a word that has run out.
  await lapseSilent(context);
  const notifier = await startNotifier(context);
  const housekeeping = Promise.all([keepHouse(context), watchProvider(context)]);
  return {
    context,
    setupLink: setupCode === null ? null : joinLink(publicUrl, setupCode),
    async close(answered) {
      shutdown.abort();
      await answered?.();
      await Promise.all([...upstreams.values()].map((hosted) => hosted.close()));
      await context.court.idle();
      await housekeeping;
      // Signed last, so that it covers every entry that was acknowledged.
      await checkpoints.latest().catch((error: unknown) => logError("the last checkpoint", error));
      await notifier.stopped;
      await store.idle();
      await context.reader.close();
      await database.close();
    },
  };
}
