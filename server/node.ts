import { setMaxListeners } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Letters } from "@/lib/client/letters";
import { joinLink } from "@/lib/client/signing";
import { keyPairFromCode, newInvitationCode } from "@/lib/people/ed25519";
import { ledger, ONLY, type LedgerRecord } from "@/lib/state/records";
import { Clock } from "./clock";
import type { Context } from "./context";
import { Court } from "./court/court";
import type { Database } from "./database/database";
import { openDatabase } from "./database/open";
import { Hosted } from "./hosted/hosted";
import { readUpstreams } from "./hosted/upstreams-file";
import { keepHouse } from "./housekeeping";
import { Identity, SHARE_THE_KEY } from "./identity/identity";
import { Checkpoints } from "./ithz/checkpoints";
import { fetchRecords } from "./ithz/record-rows";
import { Store } from "./ithz/store";
import { readTip } from "./ithz/tree";
import { logError, setLogLevel } from "./log";
import { Traffic } from "./limits/traffic";
import { startNotifier } from "./notify/notifier";
import { readSettings } from "./settings";

/** In force from the first start. */
const FIRST_PACKS = ["filesystem", "coding"];

export type NodeOptions = {
  /** The package's folder, which holds `packs` and `drizzle`. */
  root: string;
  dataDir: string;
  publicUrl: string;
  databaseUrl?: string;
  setupCode?: string;
  /** Where the settings are read from: the process's environment by default. */
  env?: Record<string, string | undefined>;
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
  const { root, dataDir, publicUrl } = options;
  const now = options.now ?? (await Clock.start(database, shutdown.signal)).now;
  const settings = readSettings(options.env ?? process.env);
  setLogLevel(settings.operations.logLevel);
  const named = await readUpstreams(options.env ?? process.env, dataDir);
  const owed = new Map<string, Letters>();
  const upstreams = new Map(named.map((settings) => [settings.name, new Hosted(settings, owed)]));
  const identity = await Identity.open(dataDir, (await readTip(database)).size === 0, options.env ?? process.env);
  const [opened] = (await fetchRecords(database, [[ledger.scope, ONLY]])) as [LedgerRecord?];
  const seen = await identity.lastCheckpoint(opened?.retired.map(({ vkey }) => vkey));
  const store = await Store.open(database, seen, now);
  const sources = await Promise.all(FIRST_PACKS.map((name) => readFile(join(root, "packs", `${name}.yaml`), "utf8")));
  const { firstOwner, ...keys } = await store.write((tx) => {
    if (tx.tip.size === 0) {
      tx.append({ type: "ledger.opened", ledger: identity.ledger, vkey: identity.vkey });
      for (const source of sources) tx.append({ type: "pack.shipped", blobs: { source } });
    }
    return ledger.require(tx, ONLY);
  });
  if (!identity.find(({ vkey }) => vkey === keys.vkey)) {
    throw new Error(
      `The signing key in ${dataDir} is not this ledger's. Use the data folder that goes with the database. ${SHARE_THE_KEY}`,
    );
  }
  identity.follow(keys);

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
    publicUrl,
    setupKey,
    settings,
    upstreams,
    now,
    closing: shutdown.signal,
  };
  const notifier = await startNotifier(context);
  const housekeeping = keepHouse(context);
  return {
    context,
    setupLink: setupCode === null ? null : joinLink(publicUrl, setupCode),
    async close(answered) {
      shutdown.abort();
      await answered?.();
      await Promise.all([...upstreams.values()].map((hosted) => hosted.close()));
      await context.court.idle();
      await housekeeping;
      // It covers what was answered last.
      await checkpoints.latest().catch((error: unknown) => logError("the last checkpoint", error));
      await notifier.stopped;
      await store.idle();
      await database.close();
    },
  };
}
