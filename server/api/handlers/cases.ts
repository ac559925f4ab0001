import { seesHalt } from "@/lib/authority/sight";
import type { caseRoutes } from "@/lib/client/routes/cases";
import { halts, standingHalts } from "@/lib/schema/records/governance";
import { revokeCapability } from "../../broker/revoke";
import { dismissLoss } from "../../core/changes";
import { haltByPerson } from "../../core/halts";
import { startDemo } from "../../demo/demo";
import { listHolds } from "../../ithz/case-lists";
import { testOfCase } from "../../people/case-test";
import { correctCase, tryCorrection } from "../../people/correct-case";
import { signCase } from "../../people/sign-case";
import { DONE, type Handlers } from "../handler";
import { currentCase } from "../long-poll";
import { newestFirst, pageOf, parsePosition } from "../paging";
import { caseFileOf } from "../views/case-file";
import { readSummary, summaryOf } from "../views/cases";
import { haltViewOf } from "../views/halts";
import { holdsFor } from "../views/holds";
import { listLosses } from "../views/losses";

export const caseHandlers: Handlers<typeof caseRoutes> = {
  async listHolds({ context, session, query: { cursor, limit, mine } }) {
    const [round = 0, due = 0, seq = 0] = cursor?.split("_").map(parsePosition) ?? [];
    const after = cursor === undefined ? undefined : { round, due: new Date(due).toISOString(), seq };
    const seen = await holdsFor(context, session.person, mine !== undefined);
    const { holds: found, total } = await listHolds(context.database, { seen, after, limit: limit + 1 });
    const [holds, next] = pageOf(found, limit, ({ round, record }) =>
      [round, Date.parse(record.due ?? record.time), record.seq].join("_"),
    );
    return context.store.read((state) => ({
      cases: holds.map(({ record }) => summaryOf(state, context, record)),
      next,
      total,
    }));
  },

  listLosses: ({ context, session, query }) => listLosses(context, session.person, query.limit),

  async dismissLoss({ context, session, id }) {
    await dismissLoss(context, session, id);
    return DONE;
  },

  getCaseFile: async ({ context, session, id }) => caseFileOf(context, await currentCase(context, id), session.person),

  getCaseTest: ({ context, session, id }) => testOfCase(context, session.person, id),

  signCase: async ({ context, session, id, body }) =>
    readSummary(context, await signCase(context, session.person, id, body)),

  tryCorrection: ({ context, session, id, body }) => tryCorrection(context, session.person, id, body.changes),

  correctCase: async ({ context, session, id, body }) =>
    readSummary(context, await correctCase(context, session.person, id, body)),

  revokeCapability: async ({ context, session, id, body }) =>
    readSummary(context, await revokeCapability(context, session.person.id, id, body.reason)),

  listHalts: ({ context, session, query }) =>
    context.store.read((state) => {
      const standing = (): string[] => standingHalts.all(state).flatMap((list) => list.map(({ id }) => id));
      const records = halts.requireAll(state, query.retracted === "true" ? halts.keys(state) : standing());
      const seen = records.filter((halt) => seesHalt(state, session.person, halt));
      return { halts: seen.sort(newestFirst).map((halt) => haltViewOf(state, halt, session.person)) };
    }),

  async halt({ context, session, body }) {
    const halt = await haltByPerson(context, session.person.id, body.scope, body.reason);
    return context.store.read((state) => haltViewOf(state, halt, session.person));
  },

  startDemo: ({ context, api, session }) => startDemo(context, api, session.person.id),
};
