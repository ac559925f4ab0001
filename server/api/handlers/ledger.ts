import { DECISIONS_FILE } from "@/lib/projects/agentteams/decisions";
import type { ledgerRoutes } from "@/lib/client/routes/ledger";
import { Refusal } from "@/lib/base/errors";
import { consistencyProof, inclusionProof } from "@/lib/log/proof";
import { ONLY } from "@/lib/base/state";
import { ledger } from "@/lib/schema/records/governance";
import { provider } from "@/lib/schema/records/people";
import { jwkOf } from "../../broker/capability";
import { erasedAmong, readBlobs } from "../../ithz/blobs";
import { casesSeenBy } from "../../ithz/case-sight";
import { decisionsLog } from "../../ithz/decisions-log";
import { findEntry, listEntries } from "../../ithz/entries";
import { exportBundle } from "../../ithz/export";
import { nodesIn } from "../../ithz/tree";
import { newerPacks } from "../../shipped-packs";
import { growth } from "../growth";
import { attach, DONE, type Handlers } from "../handler";
import { openApiDocument } from "../openapi";
import { positionIn, pageOf, parsePosition } from "../paging";
import { requireSight } from "../sight";

export const ledgerHandlers: Handlers<typeof ledgerRoutes> = {
  async health({ context }) {
    await context.store.requireWritable();
    await context.store.refresh();
    return DONE;
  },

  async getInstance({ context: { store, identity, now, publicUrl, shipped } }) {
    const [{ firstOwner }, newer, trusted] = await store.read(
      (state) => [ledger.require(state, ONLY), newerPacks(state, shipped), provider.get(state, ONLY)] as const,
    );
    return {
      ledger: identity.ledger,
      now: now(),
      publicUrl,
      needsSetup: firstOwner === null,
      issuer: trusted?.trust.issuer ?? null,
      newerPacks: newer.map(({ pack }) => pack),
    };
  },

  getOpenApi: () => openApiDocument(),

  async getKeys({ context: { checkpoints } }) {
    const { key, retired } = await checkpoints.signed();
    return { keys: [jwkOf(key)], vkey: key.vkey, retired };
  },

  async prepareServerKey({ context: { checkpoints, identity } }) {
    await checkpoints.signed();
    return identity.prepareKey();
  },

  getCheckpoint: async ({ context }) => (await context.checkpoints.latest()).note,

  async listCheckpoints({ context, query: { cursor, limit } }) {
    const [checkpoints, next] = pageOf(
      await context.checkpoints.list(positionIn(cursor), limit + 1),
      limit,
      ({ size }) => size,
    );
    return { checkpoints, next };
  },

  async getConsistency({ context, query: { from, to } }) {
    const { size } = await context.store.refresh();
    if (from > to || to > size) throw new Refusal("bad_request", `Sizes must satisfy from <= to <= ${size}.`);
    return { proof: await consistencyProof(from, to, nodesIn(context.database)) };
  },

  async listEntries({ context, session: { person }, query: { cursor, limit, ...filter } }) {
    const sight = filter.case ? "case" : filter.run ? "run" : "whole";
    await requireSight(context, person, sight, filter.case ?? filter.run ?? "");
    const seen = await context.store.read((state) => casesSeenBy(state, person));
    const found = await listEntries(context.database, { ...filter, seen, below: positionIn(cursor), limit: limit + 1 });
    const [entries, next] = pageOf(found, limit, ({ entry }) => entry.seq);
    return { entries, next, size: (await context.store.refresh()).size };
  },

  async getEntry({ context: { database, checkpoints }, id }) {
    const seq = parsePosition(id);
    const found = await findEntry(database, seq);
    if (!found) throw new Refusal("not_found", "There is no such entry.");
    const { size, note } = await checkpoints.latest();
    const proof = await inclusionProof(seq, size, nodesIn(database));
    const blobs = await readBlobs(database, seq);
    return { ...found, blobs, erased: await erasedAmong(database, found.entry, blobs), proof, checkpoint: note };
  },

  async exportBundle({ context, query, headers }) {
    const bundle = await exportBundle(context, query);
    attach(headers, "countersign-bundle.jsonl");
    return bundle;
  },

  getDecisionsLog({ context, headers }) {
    attach(headers, DECISIONS_FILE);
    return decisionsLog(context);
  },

  watch({ context, session, headers, request: { signal } }) {
    // Compression and proxies would hold events back.
    Object.assign(headers, { "cache-control": "no-store, no-transform", "x-accel-buffering": "no" });
    return growth(context, session, signal);
  },
};
