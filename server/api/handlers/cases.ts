import type { caseRoutes } from "@/lib/client/routes/cases";
import { ERASED } from "@/lib/erasure/erasable";
import { halts, notesOn, standingHalts } from "@/lib/state/records";
import { revokeCapability } from "../../broker/revoke";
import { haltByPerson } from "../../core/halts";
import { currentCase } from "../../core/watch";
import { courtFileOf } from "../../court/hearings";
import { startDemo } from "../../demo/demo";
import { listHolds } from "../../ithz/case-lists";
import { listEntries, readCaseBlob, readRemains } from "../../ithz/entries";
import { signCase } from "../../people/sign-case";
import type { Handlers } from "../handler";
import { newestFirst, pageOf, parsePosition } from "../paging";
import { haltViewOf, summarise, summaryOf } from "../views";

const ENTRIES_OF_A_CASE = 200;

export const caseHandlers: Handlers<typeof caseRoutes> = {
  async listHolds({ context, query: { cursor, limit } }) {
    const [round = 0, due = 0, seq = 0] = cursor?.split("_").map(parsePosition) ?? [];
    const after = cursor === undefined ? undefined : { round, due: new Date(due).toISOString(), seq };
    const { holds: found, total } = await listHolds(context.database, { after, limit: limit + 1 });
    const [holds, next] = pageOf(found, limit, ({ round, record }) =>
      [round, Date.parse(record.due ?? record.time), record.seq].join("_"),
    );
    return context.store.read((state) => ({
      cases: holds.map(({ record }) => summaryOf(state, context, record)),
      next,
      total,
    }));
  },

  async getCaseFile({ context, id }) {
    const { database, identity } = context;
    const record = await currentCase(context, id);
    // Notes must not push a hearing out of the file.
    const limit = ENTRIES_OF_A_CASE + (await context.store.read((state) => notesOn(id).keys(state).length));
    const entries = (await listEntries(database, { case: id, limit })).reverse();
    const receipt = entries.find(({ entry }) => entry.blobs?.result)?.entry;
    const result = receipt && ((await readRemains(database, receipt)).blobs.result ?? { value: ERASED });
    return {
      case: await summarise(context, record),
      ledger: identity.ledger,
      action: { hash: record.action, salt: record.salt },
      evidence: await readCaseBlob(database, record, "evidence"),
      decision: await readCaseBlob(database, record, "decision"),
      ...(await courtFileOf(context.store, record, entries)),
      receipt: result ? { ok: receipt.type === "capability.completed", result: result.value } : null,
      entries,
    };
  },

  signCase: async ({ context, session, id, body }) =>
    summarise(context, await signCase(context, session.person, id, body)),

  revokeCapability: async ({ context, session, id, body }) =>
    summarise(context, await revokeCapability(context, session.person.id, id, body.reason)),

  listHalts: ({ context, query }) =>
    context.store.read((state) => {
      const standing = (): string[] => standingHalts.all(state).flatMap((list) => list.map(({ id }) => id));
      const records = halts.requireAll(state, query.retracted === "true" ? halts.keys(state) : standing());
      return { halts: records.sort(newestFirst).map((halt) => haltViewOf(state, halt)) };
    }),

  async halt({ context, session, body }) {
    const halt = await haltByPerson(context, session.person.id, body.scope, body.reason);
    return context.store.read((state) => haltViewOf(state, halt));
  },

  startDemo: ({ context, api, session }) => startDemo(context, api, session.person.id),
};
